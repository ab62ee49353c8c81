/** Converts between DOM ranges in a rendered plan and ranges of its Markdown source. */
import { bisect } from "@/lib/markdown/bisect";
import { readOffsetMap } from "@/lib/markdown/offset-map";
import { TextFlow, unitsIn, type VisibleText } from "@/lib/markdown/text-flow";
import { UNMAPPED } from "@/lib/markdown/tree";
import type { SourceRange } from "@/lib/model/placement";

export interface SourceMap {
  /**
   * Null if nothing of the range is visible. Until it is collected, each DOM range slows every change
   * to the document, so this moves one that exists: `into`, or else one that the next call moves on.
   */
  toRange: (range: SourceRange, into?: Range) => Range | null;
  /** From the first visible character selected to just after the last; null if there is none. */
  fromRange: (range: Range) => SourceRange | null;
  quote: (range: SourceRange) => string;
  /** The paragraph, heading, item, table row, code block or diagram around a node. */
  blockAt: (node: Node) => { element: HTMLElement; range: SourceRange } | null;
}

/** A chunk's text nodes, and the unit of its visible text at which each starts. */
interface ChunkText {
  visible: VisibleText;
  nodes: Text[];
  firstUnits: number[];
}

interface Part extends ChunkText {
  from: number;
  to: number;
}

const BLOCKS =
  "p, h1, h2, h3, h4, h5, h6, li, tr, pre, dd, dt, summary, blockquote, figcaption, div";

/** Costs nothing up front: a chunk is read the first time that a range falls in it. */
export function createSourceMap(root: HTMLElement): SourceMap {
  const chunks = root.querySelectorAll<HTMLElement>("[data-map]");
  const texts: ChunkText[] = [];
  const reused = new Range();
  const textOf = (index: number): ChunkText => (texts[index] ??= readChunk(chunks[index]!));

  /** The indexes of the chunks that a range may touch: the first, and just after the last. */
  const chunksIn = ({ start, end }: SourceRange): [number, number] => [
    bisect(chunks.length, (index) => Number(chunks[index]!.dataset.end) > start),
    bisect(chunks.length, (index) => Number(chunks[index]!.dataset.start) >= end),
  ];

  const sourcePart = (index: number, range: SourceRange): Part => {
    const text = textOf(index);
    const [from, to] = unitsIn(text.visible, range);
    return { ...text, from, to };
  };

  const toRange: SourceMap["toRange"] = (source, range = reused) => {
    const parts = outerParts(...chunksIn(source), (index) => sourcePart(index, source));
    if (!parts) return null;
    const [first, last] = parts;
    range.setStart(...pointAt(first, first.from));
    const [node, offset] = pointAt(last, last.to - 1);
    range.setEnd(node, offset + 1);
    return range;
  };

  const fromRange: SourceMap["fromRange"] = (range) => {
    const parts = outerParts(...touched(chunks, range), (index) =>
      selectedPart(textOf(index), range),
    );
    if (!parts) return null;
    const [first, last] = parts;
    return { start: first.visible.starts[first.from]!, end: last.visible.ends[last.to - 1]! };
  };

  const quote: SourceMap["quote"] = (source) => {
    const quotes: string[] = [];
    for (let [index, stop] = chunksIn(source); index < stop; index++) {
      const { visible, from, to } = sourcePart(index, source);
      if (from < to) quotes.push(visible.text.slice(from, to));
    }
    return quotes.join("\n");
  };

  const blockAt: SourceMap["blockAt"] = (node) => {
    let inner = node instanceof Element ? node : node.parentElement;
    // What a label or a drawn diagram holds belongs to the block around it.
    inner = inner?.closest(`[${UNMAPPED}]`)?.parentElement ?? inner;
    const element = inner?.closest<HTMLElement>(BLOCKS);
    if (!element || !root.contains(element) || !element.parentElement?.closest("[data-map]"))
      return null;
    reused.selectNodeContents(element);
    const range = fromRange(reused);
    return range && { element, range };
  };

  return { toRange, fromRange, quote, blockAt };
}

/** The first and last parts that hold anything. The chunks between them are never read. */
function outerParts(
  start: number,
  stop: number,
  partAt: (index: number) => Part,
): [Part, Part] | null {
  for (let index = start; index < stop; index++) {
    const first = partAt(index);
    if (first.from >= first.to) continue;
    while (--stop > index) {
      const last = partAt(stop);
      if (last.from < last.to) return [first, last];
    }
    return [first, first];
  }
  return null;
}

function lengthOf(node: Node): number {
  return node instanceof Text ? node.length : node.childNodes.length;
}

/** Of nodes in document order: the first that a range touches, and just after the last. */
function touched(nodes: ArrayLike<Node>, range: Range): [number, number] {
  return [
    bisect(
      nodes.length,
      (index) => range.comparePoint(nodes[index]!, lengthOf(nodes[index]!)) >= 0,
    ),
    bisect(nodes.length, (index) => range.comparePoint(nodes[index]!, 0) > 0),
  ];
}

function selectedPart(text: ChunkText, range: Range): Part {
  const { nodes, firstUnits, visible } = text;
  const [first, stop] = touched(nodes, range);
  if (first >= stop) return { ...text, from: 0, to: 0 };
  const last = nodes[stop - 1]!;
  let from = firstUnits[first]! + (nodes[first] === range.startContainer ? range.startOffset : 0);
  let to = firstUnits[stop - 1]! + (last === range.endContainer ? range.endOffset : last.length);
  const isSeparator = (unit: number): boolean => visible.starts[unit] === visible.ends[unit];
  while (from < to && isSeparator(from)) from++;
  while (from < to && isSeparator(to - 1)) to--;
  return { ...text, from, to };
}

function pointAt({ nodes, firstUnits }: ChunkText, unit: number): [Text, number] {
  const index = bisect(nodes.length, (n) => firstUnits[n]! > unit) - 1;
  return [nodes[index]!, unit - firstUnits[index]!];
}

function readChunk(chunk: HTMLElement): ChunkText {
  const spans = readOffsetMap(chunk.dataset.map!, Number(chunk.dataset.start));
  const flow = new TextFlow();
  const nodes: Text[] = [];
  const firstUnits: number[] = [];
  let spanIndex = 0;
  let used = 0;

  const addText = (node: Text): void => {
    const { data } = node;
    for (let offset = 0; offset < data.length && spanIndex < spans.length;) {
      const span = spans[spanIndex]!;
      const text = data.slice(offset, offset + span.length - used);
      const verbatim = span.end - span.start === span.length;
      const start = verbatim ? span.start + used : span.start;
      flow.add({ text, start, end: verbatim ? start + text.length : span.end });
      offset += text.length;
      used = (used + text.length) % span.length;
      if (used === 0) spanIndex++;
    }
    nodes.push(node);
    firstUnits.push(flow.length - data.length);
  };

  const visit = (parent: Node): void => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) addText(node);
      else if (node instanceof Element && !node.hasAttribute(UNMAPPED)) {
        flow.enter(node.localName);
        visit(node);
        flow.leave(node.localName);
      }
    }
  };

  visit(chunk);
  return { visible: flow.finish(), nodes, firstUnits };
}
