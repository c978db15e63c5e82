/**
 * xterm.js writes `<style>` elements and `style` attributes, and the content security policy forbids both. Until the
 * returned function is called, new elements do the same through the CSS object model, which the policy allows.
 * Its option `documentOverride` would be neater, but its viewport goes round that.
 */
export function divertStyles(): () => void {
  Object.assign(document, { createElement });
  return () => void Reflect.deleteProperty(document, "createElement");
}

function createElement(tag: string): HTMLElement {
  if (tag === "style") return adoptedSheet();
  const element = Document.prototype.createElement.call(document, tag);
  return tag === "span" ? Object.assign(element, { setAttribute }) : element;
}

function setAttribute(this: HTMLElement, name: string, value: string): void {
  if (name === "style") this.style.cssText = value;
  else HTMLElement.prototype.setAttribute.call(this, name, value);
}

function adoptedSheet(): HTMLElement {
  const sheet = new CSSStyleSheet();
  const standIn = document.createElement("template");
  document.adoptedStyleSheets.push(sheet);
  function remove(): void {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
    HTMLElement.prototype.remove.call(standIn);
  }
  return Object.defineProperties(standIn, {
    textContent: { set: (css: string) => sheet.replaceSync(css) },
    remove: { value: remove },
  });
}
