/** What stands around a widget: the list of lessons, the choice of a sheet, and a table's link. */
import { find, plan, shelf, site } from "./page";
import type { Link } from "./plan";

const MOST_SHEETS_LISTED = 8;

const lessons = [...document.querySelectorAll<HTMLAnchorElement>("#lessons-list a")];
const sheetField = find<HTMLInputElement>("#sheets input");
const sheetHash = (sheet: string) => `#sheet=${encodeURIComponent(sheet).replaceAll("%2F", "/")}`;

const isDone = (snapshot = "") => {
  try {
    return JSON.parse(snapshot).was_finished === true;
  } catch {
    return false;
  }
};

export async function markLessonsDone(): Promise<void> {
  for (const link of lessons) {
    const kept = await shelf.get(link.hash.slice(1)).catch(() => undefined);
    if (isDone(kept?.snapshot) && !link.nextSibling) link.after(" ✓ done");
  }
}

export function pointPastLesson(place: string): void {
  const next = lessons[lessons.findIndex((link) => link.hash === `#${place}`) + 1];
  Object.assign(find("#next"), {
    href: next?.hash ?? "#practice",
    textContent: `Next: ${next?.textContent ?? "work a sheet by hand"}`,
  });
}

/** The sheets that have work in them, the latest first. */
async function begunSheets(): Promise<{ sheet: string; done: boolean }[]> {
  const places = (await shelf.places().catch(() => [])).filter((p) => p.startsWith("sheet="));
  const all = await Promise.all(places.map(async (p) => ({ place: p, ...(await shelf.get(p)) })));
  return all
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0))
    .map(({ place, snapshot }) => ({ sheet: place.slice(6), done: isDone(snapshot) }));
}

export async function latestSheet(): Promise<string> {
  return sheetHash((await begunSheets())[0]?.sheet ?? plan.firstSheet);
}

export async function showSheets(present: string): Promise<void> {
  sheetField.value = present;
  const others = (await begunSheets()).filter(({ sheet }) => sheet !== present);
  const links = others.slice(0, MOST_SHEETS_LISTED).map(({ sheet, done }) => {
    const text = done ? `${sheet} ✓ done` : sheet;
    return Object.assign(document.createElement("a"), { href: sheetHash(sheet), text });
  });
  find("#begun").replaceChildren(links.length ? "Your other sheets:" : "", ...links);
}

export function listenForSheets(): void {
  find("#sheets").onsubmit = (event) => {
    event.preventDefault();
    if (sheetField.value.trim()) location.hash = sheetHash(sheetField.value.trim());
  };
  find("#new-sheet").onclick = () => {
    location.hash = sheetHash(`practice/${Math.floor(Math.random() * 1e5)}`);
  };
}

/** The link is also shown, since a browser can refuse the clipboard. */
export async function showLink({ fragment, refusal }: Link): Promise<void> {
  const [field, status] = [find<HTMLInputElement>("#shared input"), find("#shared span")];
  find("#shared").hidden = false;
  Object.assign(field, { hidden: !fragment, value: `${site}#${fragment}` });
  status.textContent = refusal ?? "";
  if (!fragment) return;
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = "Copied. Anyone who has this link can see the table as it is now.";
  } catch {
    field.select();
    status.textContent = "Copy this link. Anyone who has it can see the table as it is now.";
  }
}
