/** Pictures of a frame's layers as they were when it was read, fetched from the sandbox as thumbnails need them. */
import { post } from "./dom";

export class Pictures {
  /** Null while one is on its way. */
  private urls = new Map<string, string | null>();
  /** What was exported for the daemon, in base64. It has the image fills of the frames that are opened up. */
  fills: Record<string, string> = {};

  constructor(readonly offer: number) {}

  get(id: string): string | null | undefined {
    return this.urls.get(id);
  }

  want(all: string[]): void {
    const ids = [...new Set(all)].filter((id) => !this.urls.has(id));
    for (const id of ids) this.urls.set(id, null);
    if (ids.length) post({ type: "pictures", offer: this.offer, ids });
  }

  add(id: string, png: Uint8Array): void {
    this.urls.set(id, URL.createObjectURL(new Blob([png as BlobPart], { type: "image/png" })));
  }

  free(): void {
    for (const url of this.urls.values()) if (url) URL.revokeObjectURL(url);
  }
}
