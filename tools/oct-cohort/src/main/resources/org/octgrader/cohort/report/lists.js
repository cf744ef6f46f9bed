// The long lists of the cohort's page, and the real names that the key file can give their pseudonyms.

const number = (count) => count.toLocaleString("en");

/** The real id or path of each pseudonym, once the user has chosen the key file. It never leaves this window. */
const realNames = new Map();
const named = (text) => text.replace(/^[FP]-[0-9a-f]{20}/, (pseudonym) => realNames.get(pseudonym) ?? pseudonym);

function readKeyFile(text) {
  for (const [, pseudonym, , value] of text.matchAll(/^"?([FP]-[0-9a-f]+)"?[,;\t]("?)(.*?)\2\r?$/gm)) {
    realNames.set(pseudonym, value.replaceAll('""', '"'));
  }
}

/** Returns the address of a scan's report; ScanReports.java puts it there. */
const reportOf = (key) => `octgrader-reports/${key.slice(0, 2)}/${key}.html`;

/** A section's list, which shows a page at a time on the screen and its first thousand rows on paper. */
class PagedList {
  static PRINTED = 1000;

  #chosen = [];
  #drawn = new Map();

  /** `draw(row)` makes a row's element, and `names(row)` lists what a search may find it by. */
  constructor(id, { rows, total = rows.length, pageSize, draw, names }) {
    const turn = (label, by) => element("button", { type: "button", onclick: () => this.#show(this.start + by) }, label);
    Object.assign(this, {
      rows, total, pageSize, draw, names,
      section: byId(id),
      previous: turn("Previous", -pageSize),
      next: turn("Next", pageSize),
      place: element("span", { role: "status" }),
      printed: element("p", { class: "print-only" }),
      list: element("div", { class: "list" }),
    });
    this.section.append(
      element("div", { class: "pager controls screen-only" }, this.previous, this.next, this.place), this.printed, this.list);
  }

  /** Keeps the rows that pass a filter and have a name with the sought text in it, and returns how many they are. */
  search(sought, filter = () => true) {
    const matches = (name) => name && `${name} ${named(name)}`.toLowerCase().includes(sought);
    this.#chosen = this.rows.filter((row) => filter(row) && (!sought || this.names(row).some(matches)));
    this.#show(0);
    return this.#chosen.length;
  }

  /** Makes the next search draw every row afresh. */
  forget() {
    this.#drawn.clear();
  }

  #show(start) {
    const count = this.#chosen.length;
    if (start < 0 || (start > 0 && start >= count)) return;
    this.start = start;
    const end = Math.min(count, start + this.pageSize);
    const beyond = this.total > this.rows.length ? `; this page holds the first ${number(this.rows.length)} of ${number(this.total)}` : "";
    this.place.textContent = count ? `${number(start + 1)} to ${number(end)} of ${number(count)}${beyond}` : "None";
    this.printed.textContent = count > PagedList.PRINTED
      ? `The first ${number(PagedList.PRINTED)} of ${number(count)}. The CSV files have them all.`
      : `${count ? `${number(count)} listed` : "None"}${beyond}.`;
    this.previous.hidden = this.next.hidden = count <= this.pageSize;
    greyOut(this.previous, start === 0);
    greyOut(this.next, end === count);

    // The rows to print are in the page all along, hidden, since their pictures could not load once printing has begun.
    this.list.replaceChildren(...this.#chosen.flatMap((row, at) => {
      const onPage = at >= start && at < end;
      if (!onPage && at >= PagedList.PRINTED) return [];
      if (!this.#drawn.has(row)) this.#drawn.set(row, this.draw(row));
      const node = this.#drawn.get(row);
      node.classList.toggle("off-page", !onPage);
      node.classList.toggle("screen-only", at >= PagedList.PRINTED);
      return [node];
    }));
  }
}
