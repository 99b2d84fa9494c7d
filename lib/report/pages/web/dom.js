// Building elements. Strings only ever become text nodes, so nothing from a user's file is parsed as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page is cut short: it lacks ${id}`);
  return found;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * Buttons of which one is pressed.
 * @param {string[]} names
 * @param {string} chosen
 * @param {(name: string) => void} choose
 */
function segmented(names, chosen, choose) {
  const group = element("div", "segmented");
  for (const name of names) {
    group.append(button("", () => { markPressed(group, name); choose(name); }, name));
  }
  markPressed(group, chosen);
  return group;
}

/**
 * @param {HTMLElement} group
 * @param {string} name
 */
function markPressed(group, name) {
  for (const option of group.children) option.setAttribute("aria-pressed", String(option.textContent === name));
}

/**
 * A path as its file name above its folder.
 * @param {string} path
 */
function pathLabel(path) {
  const cut = path.lastIndexOf("/") + 1;
  const label = element("span", "path", element("b", "", path.slice(cut)), element("small", "", path.slice(0, cut)));
  label.title = path;
  return label;
}

/** @param {string[]} notes */
function noteList(notes) {
  return element("ul", "notes", ...notes.map((note) => element("li", "", note)));
}

/**
 * @param {Record<string, string>} meanings By the names of the keys, which spaces part.
 */
function keyHelp(meanings) {
  return Object.entries(meanings).map(([keys, meaning]) =>
    element("span", "", ...keys.split(" ").map((key) => element("kbd", "", key)), meaning));
}

/** @param {KeyboardEvent} event */
function isPlainKey({ altKey, ctrlKey, metaKey, isComposing }) {
  return !(altKey || ctrlKey || metaKey || isComposing);
}

const kWholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const kSmallNumbers = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
function shortNumber(value) {
  return Math.abs(value) >= 100 ? kWholeNumbers.format(value) : kSmallNumbers.format(Number(value.toFixed(4)) || 0);
}
