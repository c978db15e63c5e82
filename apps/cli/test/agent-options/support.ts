import fs from "node:fs";

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

/** Gives the paths of an image and of a text file, which are outside any repository. */
export function writeAttachments(fleet): [image: string, notes: string] {
  const [image, notes] = [fleet.file("shot.png"), fleet.file("my notes.txt")];
  fs.writeFileSync(image, Buffer.from(PNG, "base64"));
  fs.writeFileSync(notes, "MARK_NOTES\n");
  return [image, notes];
}

/** How many images a request to the model holds, in the form of any provider. */
export function imagesIn({ raw }: { raw: string }): number {
  return raw.match(/"type":"(input_)?image"|"inlineData":/g)?.length ?? 0;
}
