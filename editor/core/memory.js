// Small notes that outlive the page. A browser may refuse to keep them, and the page then does without.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`boardwright-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value Null forgets it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`boardwright-${name}`);
    else localStorage.setItem(`boardwright-${name}`, value);
  } catch {
    // A note is never the only copy: the page still has it, and warns before it is closed with unsaved work.
  }
}
