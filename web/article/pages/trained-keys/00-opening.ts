export { default } from "../fine-print/00-opening.ts";
