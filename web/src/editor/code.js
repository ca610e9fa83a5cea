// CodeMirror, set up for pattern files.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, drawSelection, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @type {[RegExp, string][]} */
const TOKENS = [
  [/^\/\/.*/, "comment"],
  [/^"(?:[^"\\]|\\.)*"?/, "string"],
  [/^(?:[-+]?\.?\d[\d._]*(?:e[-+]?\d+)?|true\b|false\b)/i, "number"],
  [/^[A-Z]\w*(?=\s*\()|^Vanish\b/, "keyword"],
  [/^[A-Z]\w*/, "atom"],
  [/^[a-z_]\w*/, "propertyName"],
];

const ron = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return "comment";
    }
    const kind = TOKENS.find(([pattern]) => stream.match(pattern))?.[1];
    if (!kind) stream.next();
    return kind ?? null;
  },
  languageData: { commentTokens: { line: "//" } },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#8186ad", fontStyle: "italic" },
  { tag: tags.string, color: "var(--mint)" },
  { tag: tags.number, color: "#7cc7ff" },
  { tag: tags.keyword, color: "var(--amber)" },
  { tag: tags.atom, color: "var(--rose)" },
  { tag: tags.propertyName, color: "#c9cbea" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", color: "var(--faint)", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--figures)", lineHeight: "1.55" },
    ".cm-gutters": { background: "var(--panel)", color: "#62668f", border: "none" },
    ".cm-activeLine": { background: "#ffffff0a" },
  },
  { dark: true },
);

/** @typedef {{line: number, column: number, cause: string}} Problem Lines and columns count characters from 1. */

export class Code {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {() => void} onEdit
   */
  constructor(parent, onEdit) {
    this.#extensions = [
      [lineNumbers(), lintGutter(), history(), drawSelection(), highlightActiveLine(), bracketMatching()],
      [ron, syntaxHighlighting(colours), theme, indentUnit.of("    "), EditorView.lineWrapping],
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "The pattern's text" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Shows another file. It is no edit, and cannot be undone. @param {string} text */
  load(text) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** As if the user had typed it. @param {string} text */
  replace(text) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const { state } = this.#view;
    const marks = problems.map(({ line, column, cause }) => {
      const row = state.doc.line(Math.min(line, state.doc.lines));
      // CodeMirror counts UTF-16 units.
      const before = [...row.text].slice(0, column - 1).join("");
      const word = /^(?:"[^"]*"|[\p{L}\p{N}_.]+|.)/u.exec(row.text.slice(before.length))?.[0] ?? "";
      const from = row.from + before.length;
      return { from, to: from + word.length, severity: /** @type {const} */ ("error"), message: cause };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
