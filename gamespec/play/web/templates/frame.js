// What the lobby and a table's page have in common.

const YEAR = 365 * 24 * 3600;

/**
 * @template {Element} Sort
 * @param {string} selector @param {new () => Sort} sort @param {ParentNode} within
 */
export function find(selector, sort, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof sort)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @type {Map<string, string>} for a browser that stores nothing */
const remembered = new Map();

/** Secrets are not kept in cookies, which every other server on this computer would be sent. @param {string} name */
export function recall(name) {
  try {
    return remembered.get(name) ?? localStorage.getItem(`gamespec ${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  remembered.set(name, value);
  try {
    localStorage.setItem(`gamespec ${name}`, value);
  } catch {
    // It then lasts as long as the page.
  }
}

/** For elements that come and go. One with a `data-confirm` asks first.
 * @param {string} attribute @param {(value: string, element: HTMLElement) => void} act
 */
export function onClick(attribute, act) {
  addEventListener("click", ({ target }) => {
    const element = target instanceof Element && target.closest(`[${attribute}]`);
    if (element instanceof HTMLElement && (!element.dataset.confirm || confirm(element.dataset.confirm))) {
      act(element.getAttribute(attribute) ?? "", element);
    }
  });
}

/** @param {HTMLElement} element @param {string} text */
export function complain(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

/** @param {string} name @param {(value: string) => void} apply */
function keepInCookie(name, apply) {
  const select = find(`#${name}`, HTMLSelectElement);
  select.addEventListener("change", () => {
    document.cookie = `gamespec-${name}=${select.value}; path=/; max-age=${YEAR}; samesite=lax`;
    apply(select.value);
  });
}

keepInCookie("lang", () => location.reload());
keepInCookie("theme", (theme) => (document.documentElement.dataset.theme = theme));
onClick("data-dismiss", (_, button) => button.closest("dialog")?.close());
