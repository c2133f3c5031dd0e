/** All that the lab needs only once it has queries. It loads on demand. */
export { confusedList } from "./confused.ts";
export { questionNotes, questionsOf, searchExample } from "./questions.ts";
export { describeSearch, searchView } from "./view.ts";
