/** Walks rendered HTML. Nodes know their offsets, so that an edit leaves all other bytes alone. */
import { parseFragment, type DefaultTreeAdapterTypes } from "parse5";

export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Element = DefaultTreeAdapterTypes.Element;

export function parse(html: string): Node[] {
  return parseFragment(html, { sourceCodeLocationInfo: true }).childNodes;
}

export function isElement(node: Node | undefined): node is Element {
  return node !== undefined && "tagName" in node;
}

export function attribute({ attrs }: Element, name: string): string {
  return attrs.find((one) => one.name === name)?.value ?? "";
}

/** Whether it has any of these tags, or of these classes, written ".name". */
export function is(node: Node | undefined, ...kinds: string[]): boolean {
  if (!isElement(node)) return false;
  const classes = attribute(node, "class").split(" ");
  return kinds.some(
    (kind) => kind === node.tagName || (kind[0] === "." && classes.includes(kind.slice(1))),
  );
}

export function textOf(node: Node): string {
  if (isElement(node)) return node.childNodes.map(textOf).join("");
  return "value" in node ? node.value : "";
}

/** Every node in order, with the elements around it. Nothing inside a `closed` one is given. */
export function* walk(
  nodes: readonly Node[],
  closed: (element: Element) => boolean,
  around: Element[] = [],
): Generator<{ node: Node; around: Element[] }> {
  for (const node of nodes) {
    yield { node, around };
    if (isElement(node) && !closed(node)) yield* walk(node.childNodes, closed, [...around, node]);
  }
}

export function spanOf({ sourceCodeLocation }: Node): [start: number, end: number] {
  return [sourceCodeLocation?.startOffset ?? 0, sourceCodeLocation?.endOffset ?? 0];
}

export type Insertion = readonly [offset: number, text: string];

export function inserted(html: string, insertions: readonly Insertion[]): string {
  let [result, from] = ["", 0];
  for (const [offset, text] of insertions.toSorted(([a], [b]) => a - b)) {
    result += html.slice(from, offset) + text;
    from = offset;
  }
  return result + html.slice(from);
}
