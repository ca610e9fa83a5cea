// The dialog that lists this browser's games, and starts, imports and deletes them.
import { fetchFile } from "../../download.js";
import { describe } from "../../page.js";
import { GAME_FILE, stemOf } from "../../projects/paths.js";
import { Project, openProjects } from "../../projects/project.js";
import { SKETCHBOOK } from "../../projects/sketchbook.js";
import { eraseGame, listGames, newId, writeGame } from "../../projects/store.js";
import { button, choices, dateText, labelled, make, openDialog, openForm } from "../dom.js";
import { fieldOf, rootOf, textOf } from "../language/syntax.js";
import { unzipGame } from "./zip.js";

const STARTS = [
  { label: "A small game", about: "A ship, some waves and a boss, to change", zip: "starter.zip" },
  { label: "Pollen Count", about: "The finished example, with pixel art and music", zip: "pollen.zip" },
];

/** @typedef {import("../../projects/store.js").GameRecord} GameRecord */
/** @typedef {(project: Project, note?: string) => void} Open */

/** @param {string | undefined} text That of a `game.ron`. */
export const titleIn = (text) => textOf(fieldOf(rootOf(text), "title")).slice(0, 100);

/**
 * @param {string} name
 * @param {import("./zip.js").Files} files
 * @param {boolean} [isFreshImport] Marks it until its next change, so that an old backup does not pass for the latest work.
 */
function newProject(name, files, isFreshImport) {
  const project = new Project(newId(), name);
  const stored = project.write([...files].map(([path, contents]) => ({ path, contents })));
  const mark = () => writeGame({ id: project.id, name, changed: Date.now(), isFreshImport }).catch(() => undefined);
  stored.then((isStored) => (isStored && isFreshImport ? mark() : undefined));
  return project;
}

/**
 * @param {File} file
 * @param {Open} open
 * @returns {Promise<string | void>} Why it was refused.
 */
export async function importGame(file, open) {
  try {
    const { files, leftOut } = await unzipGame(file);
    const others = leftOut.length > 3 ? ` and ${leftOut.length - 3} more` : "";
    const note = leftOut.length > 0 ? ` Left out, as a game has no use for them: ${leftOut.slice(0, 3).join(", ")}${others}.` : "";
    return open(newProject(titleIn(String(files.get(GAME_FILE))) || stemOf(file.name), files, true), `Imported ${file.name}.${note}`);
  } catch (error) {
    return `${file.name} cannot be imported. ${describe(error)}`;
  }
}

/** @param {Open} open */
function askForNewGame(open) {
  const input = make("input", { required: true, maxLength: 100, value: "My game", autofocus: true });
  let start = STARTS[0];
  openForm("New game", "Create", [labelled("Title", input), choices("Start from", STARTS, (chosen) => (start = chosen))], async () => {
    const title = input.value.trim();
    if (!title) return "A game needs a title.";
    try {
      const { files } = await unzipGame(await fetchFile(start.zip));
      const named = String(files.get(GAME_FILE)).replace(/\bid: ".*?"/, `id: "${newId()}"`).replace(/\btitle: ".*?"/, () => `title: ${JSON.stringify(title)}`);
      return open(newProject(title, files.set(GAME_FILE, named)));
    } catch (error) {
      return describe(error);
    }
  });
  input.select();
}

/** Those that are stored, and those of this tab that could not be. The sketchbook is the first. */
async function allGames() {
  /** @type {GameRecord[]} */
  const stored = await listGames().catch(() => []);
  /** @type {GameRecord[]} */
  const unstored = [...openProjects.values()].filter(({ id }) => stored.every((game) => game.id !== id)).map(({ id, name }) => ({ id, name }));
  const rank = (/** @type {GameRecord} */ { id, isDeleted }) => (id === SKETCHBOOK ? 0 : isDeleted ? 2 : 1);
  return [...stored, ...unstored].sort((a, b) => rank(a) - rank(b) || (b.changed ?? 0) - (a.changed ?? 0));
}

/**
 * @param {() => Project} current
 * @param {Open} open
 */
export async function openShelf(current, open) {
  const [list, refusal] = [make("ul", { className: "shelf" }), make("p", { className: "wrong", role: "alert" })];
  /** @type {Open} */
  const leaveFor = (project, note) => {
    dialog.close();
    open(project, note);
  };
  /** @param {() => Promise<unknown>} work */
  const change = async (work) => {
    await work().catch((error) => (refusal.textContent = `The browser refused: ${describe(error)}`));
    await fill();
    list.querySelector("button")?.focus();
  };
  /** @type {(id: string, then: Open) => Promise<void>} */
  const load = async (id, then) => {
    const project = await Project.open(id);
    if (project) then(project);
    else await fill();
  };
  /** @param {GameRecord} game */
  const rowOf = (game) => {
    const { id, name, changed, isDeleted } = game;
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const action = (label, action) => button(label, action, { ariaLabel: `${label} ${name}` });
    const mark = (/** @type {boolean} */ isDeleted) =>
      change(async () => {
        if (id === current().id) await load(SKETCHBOOK, open);
        await writeGame({ ...game, isDeleted });
      });
    const erase = () => {
      const warning = make("p", {}, `Every file of ${name} goes, with its history. This cannot be undone.`);
      openForm("Erase this game?", "Erase", [warning], () => change(() => eraseGame(id).then(() => openProjects.delete(id))));
    };
    const history = changed ? `${game.isFreshImport ? "Imported" : "Changed"} ${dateText(changed)}` : "Not stored";
    const about = id === SKETCHBOOK ? "Loose patterns, links, and changes to curtainfire's own game" : history;
    const title = button("", () => load(id, leaveFor), { className: "game", disabled: isDeleted, ariaCurrent: String(id === current().id) });
    title.append(make("b", { dir: "auto" }, name), make("small", {}, isDeleted ? "Deleted" : about));
    const actions = isDeleted ? [action("Restore", () => mark(false)), action("Erase", erase)] : [action("Delete", () => mark(true))];
    return make("li", {}, title, ...(id === SKETCHBOOK ? [] : actions));
  };
  const fill = async () => list.replaceChildren(...(await allGames()).map(rowOf));
  await fill();

  const chooser = make("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file) refusal.textContent = (await importGame(file, leaveFor)) ?? "";
  };
  const start = () => [dialog.close(), askForNewGame(open)];
  const buttons = make("div", { className: "row" }, button("New game", start, { className: "primary" }), button("Import a zip", () => chooser.click()), chooser);
  const dialog = openDialog("Games", list, refusal, buttons, make("small", {}, "They are kept in this browser only. Share saves one as a zip."));
}
