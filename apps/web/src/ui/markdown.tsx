import { plainText } from "@warden/base";
import { Component, memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { webAddressOf } from "../run/web-address.ts";
import "../styles/markdown.css";

/** The parser takes more than linear time over some texts, so a longer one is shown as it was written. */
const MAX_PARSED = 20_000;

/** An agent's words. HTML in them stays text, no image is fetched, and only a web page's address becomes a link. */
export const Markdown = memo(function Markdown({ children }: { children: string }): ReactNode {
  const text = plainText(children);
  const asWritten = <p className="as-written">{text}</p>;
  return (
    <div className="markdown">
      {text.length > MAX_PARSED ? (
        asWritten
      ) : (
        <Fallback instead={asWritten}>
          <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
            {text}
          </ReactMarkdown>
        </Fallback>
      )}
    </div>
  );
});

const PLUGINS = [remarkGfm];

const COMPONENTS: Components = {
  a: ({ href, children }) => <WebLink href={href}>{children}</WebLink>,
  img: ({ src, alt }) => <WebLink href={src}>[image{alt && `: ${alt}`}]</WebLink>,
  input: ({ checked }) => (
    <span role="img" aria-label={checked ? "done" : "to do"}>
      {checked ? "☑" : "☐"}
    </span>
  ),
  // The first two levels are the page's own.
  h1: "h3",
  h2: "h3",
  h3: "h4",
};

function WebLink({ href, children }: { href?: string; children: ReactNode }): ReactNode {
  const address = webAddressOf(href ?? null);
  if (address === null) return <span title={href}>{children}</span>;
  return (
    <a href={address} title={address} target="_blank" rel="noreferrer">
      {children ?? address}
    </a>
  );
}

/** Text that is nested deeply enough overflows the parser's stack, which must not take the page with it. */
class Fallback extends Component<{ instead: ReactNode; children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    return this.state.hasFailed ? this.props.instead : this.props.children;
  }
}
