// Reads a JSON list of charts, and prints what Mermaid finds in each.
import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";

globalThis.window = new JSDOM("").window; // Mermaid cleans labels with the DOM
globalThis.document = window.document;
const { default: mermaid } = await import("mermaid");

const results = [];
for (const chart of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    await mermaid.parse(chart);
    const { db } = await mermaid.mermaidAPI.getDiagramFromText(chart);
    results.push({ boxes: db.getVertices().size, arrows: db.getEdges().length });
  } catch (error) {
    results.push({ error: String(error) });
  }
}
console.log(JSON.stringify(results));
