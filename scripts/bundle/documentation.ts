import { parseSync, Visitor, type ESTree, type Plugin } from "vite";

function valuesOf(properties: ESTree.ObjectPropertyKind[]): Map<string, ESTree.Expression> {
  return new Map(
    properties.flatMap((one) =>
      one.type === "Property" && one.key.type === "Identifier" ? [[one.key.name, one.value]] : [],
    ),
  );
}

/**
 * Empties the `about` of each parameter and the meanings in each figure's `fields`. Only the
 * gallery shows them, and that is written by the build.
 */
export function withoutDocumentation(): Plugin {
  return {
    name: "without-documentation",
    transform: {
      filter: { id: /web\/(figures|kit)\//, code: /\b(about|fields): / },
      handler(code, id) {
        const spans: { start: number; end: number }[] = [];
        new Visitor({
          ObjectExpression({ properties }) {
            const values = valuesOf(properties);
            const fields = values.get("fields");
            const isParam = ["label", "initial", "parts"].some((name) => values.has(name));
            const texts = [
              ...(isParam ? [values.get("about")] : []),
              ...(fields?.type === "ObjectExpression" ? valuesOf(fields.properties).values() : []),
            ];
            for (const text of texts) if (text?.type.endsWith("Literal")) spans.push(text);
          },
        }).visit(parseSync(id, code, { lang: "js" }).program);
        const emptied = spans
          .sort((a, b) => b.start - a.start)
          .reduce((text, { start, end }) => `${text.slice(0, start)}""${text.slice(end)}`, code);
        return { code: emptied, map: null };
      },
    },
  };
}
