/** Pictures of layers, for the panel's thumbnails and for the daemon. */
import type { Export } from "../common/protocol";

/** Leaves room in one message for the snapshot. */
const MOST_BYTES = 16 * 2 ** 20;

/** Null for a layer with nothing to draw, which cannot be exported. */
export async function pngOf(id: string, scale: number): Promise<Uint8Array | null> {
  const node = (await figma.getNodeByIdAsync(id)) as SceneNode | null;
  const constraint = { type: "SCALE", value: scale } as const;
  return (await node?.exportAsync({ format: "PNG", constraint, useAbsoluteBounds: true }).catch(() => null)) ?? null;
}

async function imageFillOf(id: string): Promise<Uint8Array | null> {
  const node = await figma.getNodeByIdAsync(id);
  const fills = node && "fills" in node && node.fills !== figma.mixed ? node.fills : [];
  const hash = fills
    .filter((fill): fill is ImagePaint => fill.type === "IMAGE" && fill.visible !== false)
    .pop()?.imageHash;
  const image = hash ? figma.getImageByHash(hash) : null;
  return (await image?.getBytesAsync().catch(() => null)) ?? null;
}

/** As base64, by layer id. */
export async function exported(layers: Export[]): Promise<Record<string, string>> {
  const files = await Promise.all(
    layers.map(({ id, scale, fill_only }) => (fill_only ? imageFillOf(id) : pngOf(id, scale))),
  );
  const pictures: Record<string, string> = {};
  let total = 0;
  for (const [index, file] of files.entries()) {
    if (!file || total + file.length > MOST_BYTES) continue;
    total += file.length;
    pictures[layers[index].id] = figma.base64Encode(file);
  }
  return pictures;
}
