// What the page itself remembers. It lies among the stored files, as the folder `page`.

const key = (name: string): string => `typein/page/${encodeURIComponent(name)}`;

export function recall(name: string): unknown {
  try {
    return JSON.parse(atob(localStorage.getItem(key(name)) ?? ""));
  } catch {
    return undefined;
  }
}

/** The value's JSON must be ASCII. */
export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(key(name), btoa(JSON.stringify(value)));
  } catch {
    // With storage full or switched off, it holds until the page is closed.
  }
}
