// All that the browser stores for typein: asking that it be kept, and a backup of it as one zip.

import { Backup, exportAll } from "../generated/whole";
import { closeDialogs, download, find, onClick, tell } from "./dom";
import { recall, remember } from "./preferences";

const MOST_NAMED = 8;
/** A larger file is no backup, and need not be read to tell. */
const LARGEST_BACKUP = 64 << 20;

/** There is none over plain HTTP. */
const manager = "storage" in navigator ? navigator.storage : undefined;

export class Keeping {
  private isAsked = false;

  /** `load` brings in the module that can make and read a zip. */
  constructor(private readonly load: () => Promise<void>) {
    const warning = find("keeping-warning", HTMLElement);
    for (const id of ["export", "export-now"]) {
      onClick(id, async () => {
        await load();
        download(`typein-${new Date().toISOString().slice(0, 10)}.zip`, exportAll());
      });
    }
    onClick("import", () => find("chosen-files", HTMLInputElement).click());
    onClick("dismiss-warning", () => {
      warning.hidden = true;
      remember("warned", true);
    });
    for (const id of ["to-storage", "file-storage"]) {
      onClick(id, async () => {
        const isPersistent = (await manager?.persisted().catch(() => false)) ?? false;
        find("is-persistent", HTMLElement).hidden = !isPersistent;
        find("not-persistent", HTMLElement).hidden = isPersistent;
        closeDialogs();
        find("storage-dialog", HTMLDialogElement).showModal();
      });
    }
  }

  /** For when something has been stored. Not before, since some browsers ask the user. */
  async askToPersist(): Promise<void> {
    if (this.isAsked) return;
    this.isAsked = true;
    const isPersistent = (await manager?.persist().catch(() => false)) ?? false;
    find("keeping-warning", HTMLElement).hidden = isPersistent || recall("warned") === true;
  }

  /** Returns whether the file was a backup. */
  async import(file: File): Promise<boolean> {
    if (!/\.zip$/i.test(file.name) || file.size > LARGEST_BACKUP) return false;
    await this.load();
    const backup = Backup.open(new Uint8Array(await file.arrayBuffer()));
    if (!backup) return false;
    const clashes = backup.clashes();
    const more = clashes.length > MOST_NAMED ? `\nand ${clashes.length - MOST_NAMED} more` : "";
    const question =
      `This browser has other versions of:\n${clashes.slice(0, MOST_NAMED).join("\n")}${more}\n\n` +
      "OK replaces them with the backup's. Cancel keeps them, and imports only the rest.";
    const count = backup.import(clashes.length > 0 && confirm(question));
    // The browser tells only other tabs.
    dispatchEvent(new StorageEvent("storage"));
    const files = count === 1 ? "1 file was" : `${count} files were`;
    tell(`${files} imported. Settings take effect when the page is reloaded.`);
    return true;
  }
}
