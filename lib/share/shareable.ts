/** Annotations to a link's tuples, and back. */
import type { Annotation } from "@/lib/model/annotation";
import type { ImageRef } from "@/lib/model/entry";
import { orderedId } from "@/lib/model/id";
import type { ShareableAnnotation, ShareableImage } from "./payload";

/** What a tuple says of an annotation. `author` is a display name, never an author's id. */
export interface ShareableFields extends Pick<
  Annotation,
  "type" | "text" | "originalText" | "author" | "imagePaths"
> {
  /** Beside `imagePaths`, when an image has a name. */
  imageNames?: (string | undefined)[];
  /** The text is a one-click label. */
  label?: true;
}

const TYPES = {
  D: "DELETION",
  R: "REPLACEMENT",
  I: "INSERTION",
  C: "COMMENT",
  G: "GLOBAL_COMMENT",
} as const;

export function toShareable(annotations: readonly ShareableFields[]): ShareableAnnotation[] {
  return annotations.map((annotation): ShareableAnnotation => {
    const { type, originalText: quote, text = "", author = null, label } = annotation;
    const images = imagesOf(annotation)?.map(toShareableImage);
    const byline = images ? ([author, images] as const) : ([author] as const);
    switch (type) {
      case "DELETION":
        return ["D", quote, ...byline];
      case "REPLACEMENT":
        return ["R", quote, text, ...byline];
      case "INSERTION":
        return ["I", quote, text, ...byline];
      case "COMMENT":
        return label
          ? ["C", quote, text, author, images ?? null, 1]
          : ["C", quote, text, ...byline];
      case "GLOBAL_COMMENT":
        return ["G", text, ...byline];
    }
  });
}

/** A tuple has no id, time or position: the first two are made here, in the link's order. */
export function fromShareable(
  tuples: readonly ShareableAnnotation[],
): (Annotation & ShareableFields)[] {
  const createdA = Date.now();
  return tuples.map((tuple) => {
    const { originalText, text, author, images } = slotsOf(tuple);
    return {
      id: orderedId(),
      type: TYPES[tuple[0]],
      originalText: storable(originalText),
      ...(tuple[0] !== "D" && { text: storable(text ?? "") }),
      ...(author && { author: storable(author) }),
      ...imageFields(fromShareableImages(images)),
      ...(tuple[0] === "C" && tuple[5] === 1 && { label: true }),
      createdA,
      blockId: "",
      startOffset: 0,
      endOffset: 0,
    };
  });
}

interface Slots {
  originalText: string;
  text?: string | null;
  author?: string | null;
  images?: ShareableImage[] | null;
}

function slotsOf(tuple: ShareableAnnotation): Slots {
  switch (tuple[0]) {
    case "D":
      return { originalText: tuple[1], author: tuple[2], images: tuple[3] };
    case "G":
      return { originalText: "", text: tuple[1], author: tuple[2], images: tuple[3] };
    default:
      return { originalText: tuple[1], text: tuple[2], author: tuple[3], images: tuple[4] };
  }
}

/** JSON can spell NUL and half a surrogate pair, and Postgres cannot. No offset moves. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export function toShareableImage({ path, name }: ImageRef): ShareableImage {
  return name === undefined ? path : [path, name];
}

export function fromShareableImages(images: ShareableImage[] | null | undefined): ImageRef[] {
  return (images ?? []).flatMap((image) => {
    const [path, name] = typeof image === "string" ? [image] : image;
    return path ? [{ path: storable(path), ...(name != null && { name: storable(name) }) }] : [];
  });
}

export function imagesOf({ imagePaths, imageNames }: ShareableFields): ImageRef[] | undefined {
  if (!imagePaths?.length) return undefined;
  return imagePaths.map((path, index) => {
    const name = imageNames?.[index];
    return name === undefined ? { path } : { path, name };
  });
}

export function imageFields(
  images: ImageRef[] = [],
): Pick<ShareableFields, "imagePaths" | "imageNames"> {
  const imageNames = images.map((image) => image.name);
  return {
    ...(images.length > 0 && { imagePaths: images.map((image) => image.path) }),
    ...(imageNames.some((name) => name !== undefined) && { imageNames }),
  };
}
