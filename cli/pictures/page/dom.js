// Helpers for making elements. The page joins all these files into one script, so their top-level
// names must differ. Text is only ever added as text, since a level's names may hold markup.

export const byId = (id) => document.getElementById(id);

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function cutTo(room, text) {
  if (text.length <= room) return text;
  const letters = [...text.slice(0, 2 * room + 2)];
  return letters.length > room ? `${letters.slice(0, Math.max(room - 1, 0)).join("")}…` : text;
}

export function classesOf(...names) {
  return names.filter(Boolean).join(" ");
}

export function html(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

// The second click of a double click is ignored, since the first may have put something else there.
export function onSingleClick(element, action) {
  element.addEventListener("click", (event) => {
    event.stopPropagation();
    if (event.detail <= 1) action();
  });
  return element;
}

export function button(className, text, action) {
  return onSingleClick(html("button", className, text), action);
}

// Appends a batch of the entries, and a button that says how many are left and shows the next.
export function appendInBatches(parent, entries, batch, elementOf, first = 0) {
  parent.append(...entries.slice(first, first + batch).map(elementOf));
  const left = entries.length - first - batch;
  if (left <= 0) return;
  const more = button("link more", `${left.toLocaleString("en")} more…`, () => {
    more.remove();
    appendInBatches(parent, entries, batch, elementOf, first + batch);
  });
  parent.append(more);
}

export function addTo(lists, key, entry) {
  if (!lists.has(key)) lists.set(key, []);
  lists.get(key).push(entry);
}
