/** article.css, in the order of the cascade. */
import "katex/dist/katex.css";
import "./styles/fonts.css";
import "./styles/page.css";
import "./styles/prose.css";
import "./styles/contents.css";
import "./styles/definitions.css";
import "./styles/questions.css";
import "../kit/host/shell.css";
import "./styles/print.css";
