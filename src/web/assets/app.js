// Keeps a page fresh and sends its forms. The server makes every piece of the page; this only
// fetches pieces and puts them in place.

const token = new URLSearchParams(location.search).get("token") ?? "";

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(html: string) => Document} */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** @type {(form: HTMLFormElement, button?: HTMLElement | null) => URLSearchParams} */
const fieldsOf = (form, button) =>
  new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));

/** The newest request for each piece of the page. An older one's answer is no longer wanted.
 * @type {Map<string, AbortController>} */
const requests = new Map();

/** @type {(piece: string, url: string) => Promise<Document | null>} */
async function fetchNewest(piece, url) {
  requests.get(piece)?.abort();
  const request = new AbortController();
  requests.set(piece, request);
  try {
    const response = await fetch(url, { signal: request.signal });
    return response.ok ? parse(await response.text()) : null;
  } catch {
    return null;
  }
}

/** Loads a slow piece, such as odds, with the fields of the form that feeds it.
 * @param {HTMLElement} piece */
async function load(piece) {
  const form = document.querySelector(`form[data-feeds="${piece.id}"]`);
  piece.ariaBusy = "true";
  const fresh = await fetchNewest(
    piece.id,
    piece.dataset.src + (form instanceof HTMLFormElement ? `&${fieldsOf(form)}` : ""),
  );
  if (fresh) {
    piece.replaceChildren(...fresh.body.childNodes);
    piece.ariaBusy = "false";
    showDefaults(piece);
  }
}

/** A default can depend on what has been typed, as a distance does on the destination.
 * @param {HTMLElement} piece */
function showDefaults(piece) {
  for (const { dataset, textContent } of all("[data-default-of]", piece)) {
    const [field] = all(`[name="${CSS.escape(dataset.defaultOf ?? "")}"]`);
    if (field instanceof HTMLInputElement) field.placeholder = textContent;
    if (field instanceof HTMLSelectElement) field.options[0].text = textContent;
  }
}

/** Puts a fresh part in place of an old one, keeping what was opened, typed and in focus.
 * @type {(old: HTMLElement, fresh: HTMLElement) => void} */
function swap(old, fresh) {
  const opened = all("details[open]", old).map((details) => details.dataset.key);
  for (const details of all("details", fresh)) details.toggleAttribute("open", opened.includes(details.dataset.key));
  if (old.isEqualNode(fresh)) return;
  const active = old.contains(document.activeElement) ? document.activeElement : null;
  // A list that is being chosen from by typing would forget the letters so far.
  if (active instanceof HTMLSelectElement && !old.dataset.keeps && old.textContent === fresh.textContent) return;
  if (old.dataset.keeps) {
    // Tick boxes outlast a change of procedure, or what was to be secret would quietly not be.
    const kept = old.dataset.keeps === fresh.dataset.keeps ? "input, select" : "[type=checkbox]";
    for (const field of /** @type {HTMLInputElement[]} */ (all(kept, fresh))) {
      const typed = old.querySelector(`[name="${CSS.escape(field.name)}"]`);
      if (typed instanceof HTMLInputElement || typed instanceof HTMLSelectElement) field.value = typed.value;
      if (typed instanceof HTMLInputElement) field.checked = typed.checked;
    }
  }
  old.replaceWith(fresh);
  const name = active?.getAttribute("name");
  if (active?.id) document.getElementById(active.id)?.focus({ preventScroll: true });
  else if (name) all(`[name="${CSS.escape(name)}"]`, fresh)[0]?.focus({ preventScroll: true });
}

async function refresh() {
  const fresh = await fetchNewest("page", location.href);
  if (!fresh) return;
  const parts = (/** @type {Document} */ page) =>
    all("[data-live]", page)
      .map((part) => part.id)
      .join();
  if (parts(fresh) === parts(document) && all("main[data-whole=false]", fresh).length === 0) {
    for (const part of all("[data-live]", fresh))
      swap(/** @type {HTMLElement} */ (document.getElementById(part.id)), part);
  } else {
    document.body.replaceChildren(...[...fresh.body.childNodes].map((node) => node.cloneNode(true)));
  }
  document.body.dataset.version = fresh.body.dataset.version;
  document.dispatchEvent(new Event("refreshed"));
  for (const piece of all("[data-src]")) {
    piece.dataset.src = fresh.getElementById(piece.id)?.dataset.src ?? piece.dataset.src;
    load(piece);
  }
}

async function followChanges() {
  for (let seen = document.body.dataset.version; ; ) {
    try {
      // A browser allows few connections to one server, so a hidden tab does not hold one.
      if (document.hidden)
        await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
      const response = await fetch(`/changes?${new URLSearchParams({ token, seen: seen ?? "" })}`);
      if (!response.ok) throw new Error(response.statusText);
      document.body.classList.remove("offline");
      seen = await response.text();
      if (seen !== document.body.dataset.version) await refresh();
    } catch {
      document.body.classList.add("offline");
      await new Promise((later) => setTimeout(later, 2000));
    }
  }
}

/** Inputs and dice are for one run, or the next would quietly use them. The tick boxes stay. */
function clearInputs() {
  for (const field of all(":is(#procedure, #entry) :is(input:not([type]), select)")) {
    /** @type {HTMLInputElement} */ (field).value = "";
  }
}

/** @type {(form: HTMLFormElement) => void} */
const keepInAddress = (form) => history.replaceState(null, "", `${new URL(form.action).pathname}?${fieldsOf(form)}`);

/** An outcome can change a field, as a flight does the waypoints that are left.
 * @param {HTMLElement} change */
function setField(change) {
  const [field] = all(`[data-in-place] [name="${change.dataset.sets}"]`);
  if (!(field instanceof HTMLInputElement && field.form)) return;
  field.value = change.getAttribute("value") ?? "";
  keepInAddress(field.form);
}

let sending = false;

/** @type {(form: HTMLFormElement, button: HTMLElement | null) => Promise<void>} */
async function send(form, button) {
  const body = fieldsOf(form, button);
  if (!body.has("head")) body.set("head", document.getElementById("notices")?.dataset.head ?? "");
  const outcome = document.getElementById("outcome");
  sending = true;
  try {
    const response = await fetch(button?.getAttribute("formaction") ?? form.action, { method: "POST", body });
    outcome?.replaceChildren(...parse(await response.text()).body.childNodes);
    if (outcome?.querySelector("[data-reload]")) return location.reload();
    if (outcome?.querySelector("[data-saved]")) clearInputs();
    for (const change of all("[data-sets]", outcome ?? document)) setField(change);
    // A question changes nothing, and an answer given during a refresh would be dropped.
    if (!outcome?.querySelector("form.question")) await refresh();
    outcome?.scrollIntoView({ block: "nearest" });
    all("[data-focus]", outcome ?? document)[0]?.focus();
  } catch {
    document.body.classList.add("offline");
  } finally {
    sending = false;
  }
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if ((event.submitter?.getAttribute("formmethod") ?? form.method) === "post") {
    event.preventDefault();
    if (!sending) send(form, event.submitter);
  } else if ("inPlace" in form.dataset) {
    event.preventDefault();
    keepInAddress(form);
    refresh();
  }
});

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  // The first click of a double click may be done with before the second lands.
  if (event.detail > 1 && target.closest("form[method=post] button, [formmethod=post]")) event.preventDefault();
  if (target.matches("[data-close]")) document.getElementById("outcome")?.replaceChildren();
  if (target.id === "theme") {
    const isDark =
      (localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
    document.documentElement.dataset.theme = localStorage.theme = isDark ? "light" : "dark";
  }
});

// A key that is held down would otherwise play the procedure over and over.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

document.addEventListener("change", (event) => {
  const { form, name } = /** @type {HTMLInputElement} */ (event.target);
  if (form && "submitOnChange" in form.dataset) form.requestSubmit();
  if (name === "system") fitStartToSystem();
});

let typing = 0;
document.addEventListener("input", (event) => {
  const piece = document.getElementById(/** @type {HTMLInputElement} */ (event.target).form?.dataset.feeds ?? "");
  clearTimeout(typing);
  if (piece) typing = setTimeout(() => load(piece), 250);
});

/** On the form that starts a campaign, offers the chosen system's ships, and a map if it uses one. */
function fitStartToSystem() {
  const chosen = /** @type {HTMLInputElement | undefined} */ (all("[name=system]:checked")[0]);
  if (!chosen) return;
  /** @type {HTMLSelectElement} */ (all("[name=map]")[0]).value = chosen.dataset.map ?? "";
  for (const option of /** @type {HTMLOptionElement[]} */ (all("option[data-system]"))) {
    option.hidden = option.disabled = option.dataset.system !== chosen.value;
    if (option.hidden) option.selected = false;
  }
}

document.documentElement.dataset.theme = localStorage.theme ?? "";
fitStartToSystem();
all("[data-src]").forEach(load);
followChanges();
