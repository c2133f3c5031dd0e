/** Prints how many bytes this process grows by while it makes a whole report with so many queries. */
import { draw, wholeReport } from "./page.ts";

const [count, asked, dim] = process.argv.slice(2).map(Number);
// The workers and their compiled code are not the queries' doing.
draw(4, 2, dim);
await wholeReport();
const before = process.memoryUsage.rss();
draw(count, asked, dim);
await wholeReport();
console.log(1024 * process.resourceUsage().maxRSS - before);
