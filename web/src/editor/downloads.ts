// The File dialog's downloads: the program in its machine's formats, and its screen.

import type { Work } from "../../generated/whole";
import { button, download, find, onClick } from "../dom";
import type { Player } from "../player/player";

const LONGEST_GIF_MS = 60_000;

/** The editor's program, as the dialogs see it. */
export interface Subject {
  work(): Work;
  /** Whether it has more than the listing that is shown. */
  hasSeveral(): boolean;
}

export function offerDownloads(player: Player, subject: Subject, run: () => void): void {
  const dialog = find("file-dialog", HTMLDialogElement);
  const save = (extension: string, bytes: Uint8Array, isAlone = false): void => {
    download(subject.work().downloadName(extension, isAlone), bytes);
    dialog.close();
  };
  const formats = (isAlone: boolean): HTMLElement[] => {
    const work = subject.work();
    const format = (extension: string): HTMLElement =>
      button(extension === "bas" ? "Text (.bas)" : `.${extension}`, () =>
        save(extension, work.convert(extension, isAlone), isAlone),
      );
    return work.formats(isAlone).map(format);
  };

  onClick("files", () => {
    const work = subject.work();
    // A plain listing is all that there is, and machine code has none.
    const hasAlone = Boolean(work.shown);
    const title = subject.hasSeveral() ? "Download everything" : "Download the program";
    find("formats-title", HTMLElement).textContent = title;
    find("formats", HTMLElement).replaceChildren(...formats(false));
    find("alone", HTMLElement).hidden = !hasAlone;
    find("formats-alone", HTMLElement).replaceChildren(...(hasAlone ? formats(true) : []));
    dialog.showModal();
  });
  onClick("png", () =>
    save(
      "png",
      player.send((arcade) => arcade.png()),
    ),
  );

  let limit = 0;
  const finish = button("Finish the GIF", () => {
    clearTimeout(limit);
    finish.remove();
    save(
      "gif",
      player.send((arcade) => arcade.finishGif()),
    );
  });
  finish.className = "primary";
  onClick("gif", () => {
    dialog.close();
    run();
    player.send((arcade) => arcade.startGif());
    find("tools", HTMLElement).prepend(finish);
    clearTimeout(limit);
    limit = window.setTimeout(() => finish.click(), LONGEST_GIF_MS);
  });
}
