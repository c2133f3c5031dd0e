import { parseSync, Visitor, type Plugin } from "vite";

/** Drops the indentation inside `html` and `svg` templates, which a minifier must leave alone. */
export function unindentedTemplates(): Plugin {
  return {
    name: "unindented-templates",
    transform: {
      filter: { id: { exclude: /node_modules/ }, code: /\b(html|svg)`/ },
      handler(code, id) {
        const spans: { start: number; end: number }[] = [];
        new Visitor({
          TaggedTemplateExpression({ tag, quasi }) {
            if (tag.type === "Identifier" && /^(html|svg)$/.test(tag.name))
              spans.push(...quasi.quasis);
          },
        }).visit(parseSync(id, code, { lang: "js" }).program);
        let [result, from] = ["", 0];
        for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
          result += code.slice(from, start) + code.slice(start, end).replace(/\s*\n\s*/g, " ");
          from = end;
        }
        return { code: result + code.slice(from), map: null };
      },
    },
  };
}
