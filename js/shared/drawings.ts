/** PNG and PDF by the browser's own means, for a Python that has no matplotlib. */
import { download } from "./files";

const PIXELS_PER_UNIT = 300 / 96;
/** Safari's limit for a canvas. */
const MOST_PIXELS = 16_000_000;

export async function saveDrawing(filename: string, svg: DataView, say: (text: string) => void) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg as BlobPart], { type: "image/svg+xml" }));
  try {
    await image.decode();
    if (filename.endsWith(".png")) download(filename, await asPng(image));
    else {
      say("In the print window, choose “Save as PDF”.");
      print(filename, image, svg);
    }
  } catch {
    say(`This browser could not make ${filename}. Export an SVG instead.`);
  }
  URL.revokeObjectURL(image.src);
}

async function asPng(image: HTMLImageElement): Promise<DataView> {
  const { width, height } = image;
  const scale = Math.min(PIXELS_PER_UNIT, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new DataView(await (await canvas.convertToBlob()).arrayBuffer());
}

/** Prints a page of the drawing's own size, whose title becomes the file's name. */
function print(filename: string, { width, height }: HTMLImageElement, svg: DataView): void {
  document.querySelector("iframe.cdt-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "cdt-print" });
  Object.assign(frame, { ariaHidden: "true", tabIndex: -1 });
  frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
  frame.srcdoc = `<!doctype html><title>${filename.replace(".pdf", "")}</title>
    <style>@page { size: ${Math.ceil(width)}px ${Math.ceil(height)}px; margin: 0 }
    body { margin: 0 } svg { display: block }</style>${new TextDecoder().decode(svg)}`;
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}
