// Filter, order and choice live in the address, so that a view can be linked, and Back returns to it.

/** @typedef {Record<string, string>} ViewState An empty value is left out. */

/** @returns {ViewState} */
function addressedState() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

function searchBox() {
  return /** @type {HTMLInputElement} */ (byId("search"));
}

/**
 * Whether a text holds every word of the filter.
 * @param {string} text
 * @param {ViewState} state
 */
function matchesFilter(text, { filter = "" }) {
  return filter.toLowerCase().split(/\s+/).every((word) => text.toLowerCase().includes(word));
}

class Address {
  /** @param {(state: ViewState) => void} show Is called again with a state that it shows already. */
  constructor(show) {
    this.show = show;
    searchBox().addEventListener("input", () => this.change({ filter: searchBox().value }));
    addEventListener("hashchange", () => this.follow());
  }

  follow() {
    const state = addressedState();
    if (searchBox().value !== (state.filter ?? "")) searchBox().value = state.filter ?? "";
    this.show(state);
  }

  /**
   * @param {ViewState} changes
   * @param {boolean} isStep Whether Back undoes it.
   */
  change(changes, isStep = false) {
    const kept = Object.entries({ ...addressedState(), ...changes }).filter(([, value]) => value);
    const hash = `#${new URLSearchParams(kept)}`;
    if (isStep) location.assign(hash);
    else location.replace(hash);
    this.follow();
  }
}
