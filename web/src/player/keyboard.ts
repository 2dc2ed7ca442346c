// Passes on real keys, pasted text, and what dead keys or a phone's own keyboard type.

import { make } from "../dom";
import type { Send } from "./player";

/** With Ctrl these stay the browser's: paste, find, reload, the address bar, zoom and tabs. */
const WITH_CTRL = /^([cvfrltwn+=0-]|Tab|PageUp|PageDown|F5)$/i;
const WITH_ALT = /^Arrow(Left|Right)$/;
const WITH_SHIFT = /^(Tab|Insert)$/;
const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock)$/;
const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** What some layouts of a Mac type only with Option. With any other key, Option is Alt. */
const OPTION_CHARACTER = /^[!-~£]$/;
/** The field always holds this, so that a phone has something to delete. */
const FILLER = " ";

export class Keyboard {
  /** It takes the screen's focus, since dead keys work only where text can be typed. */
  private readonly field = make("textarea", {
    class: "unseen",
    autocapitalize: "none",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    inputmode: "none",
    readonly: "",
  });
  private typed = FILLER;
  /** What the next key types is up to the system, and comes as text. */
  private followsDeadKey = false;

  constructor(
    private readonly screen: HTMLElement,
    private readonly send: Send,
  ) {
    const { field } = this;
    field.value = FILLER;
    field.ariaLabel = screen.ariaLabel;
    field.setAttribute("aria-describedby", "screen-text");
    screen.tabIndex = -1;
    screen.append(field);
    screen.addEventListener("focus", () => field.focus({ preventScroll: true }));
    screen.addEventListener("keydown", (event) => this.press(event));
    screen.addEventListener("keyup", ({ code, key }) =>
      // A Mac reports no release of any other key while Cmd is down.
      send((arcade) => (key === "Meta" ? arcade.releaseKeys() : arcade.keyUp(code || key))),
    );
    screen.addEventListener("focusout", ({ relatedTarget }) => {
      const staysWithin = relatedTarget instanceof Node && screen.contains(relatedTarget);
      if (!staysWithin) send((arcade) => arcade.loseKeys());
    });
    document.addEventListener("paste", (event) => {
      if (!screen.contains(document.activeElement)) return;
      event.preventDefault();
      send((arcade) => arcade.paste(event.clipboardData?.getData("text") ?? ""));
    });
    field.addEventListener("compositionend", () => this.readField());
    field.addEventListener("input", (event) => {
      // A phone's keyboard composes whole words, which are to be seen as they grow.
      if (!(event as InputEvent).isComposing || this.isPhones) this.readField();
    });
  }

  /** Whether a phone's own keyboard is up. */
  get isPhones(): boolean {
    return this.field.inputMode !== "none";
  }

  /** Elsewhere an input method, such as one for Japanese, must not get at a game's keys. */
  set takesText(takesText: boolean) {
    const readOnly = !takesText && !this.isPhones;
    if (this.field.readOnly !== readOnly) this.field.readOnly = readOnly;
  }

  /** Takes a key as `KeyboardEvent.key` names it. */
  tap(key: string): void {
    this.send((arcade) => {
      arcade.keyDown(key, key, false, false, false);
      arcade.keyUp(key);
    });
  }

  /** Brings up the keyboard of a phone, or puts it away. */
  toggleField(): void {
    this.field.value = this.typed = FILLER;
    this.field.inputMode = this.isPhones ? "none" : "email";
    this.field.readOnly = false;
    // A phone looks at the mode only as the field gets the focus, which the screen hands back.
    this.screen.focus({ preventScroll: true });
  }

  private press(event: KeyboardEvent): void {
    const { code, shiftKey } = event;
    let { key, ctrlKey: ctrl, altKey: alt } = event;
    const isComposed = event.isComposing || (this.followsDeadKey && key.length <= 2);
    if (!MODIFIER.test(key)) this.followsDeadKey = key === "Dead";
    if (isComposed) return;

    // Windows reports AltGr, which types characters, as Ctrl with Alt.
    const isAltGraph = (ctrl && alt) || (!IS_MAC && event.getModifierState("AltGraph"));
    const isOption = IS_MAC && alt && key.length === 1;
    // F5 reloads, so the machines' own is Alt+F5.
    const shedsAlt =
      isAltGraph || (isOption && OPTION_CHARACTER.test(key)) || (alt && key === "F5");
    if (shedsAlt) {
      ctrl = alt = false;
      for (const held of ["ControlLeft", "AltLeft", "AltRight"])
        this.send((arcade) => arcade.keyUp(held));
    } else if (isOption) {
      key = /^(?:Key|Digit)(.)$/.exec(code)?.[1]?.toLowerCase() ?? key;
    }
    const isBrowsers =
      event.metaKey ||
      (key === "F5" && !shedsAlt) ||
      (ctrl && WITH_CTRL.test(key)) ||
      (alt && WITH_ALT.test(key)) ||
      (shiftKey && WITH_SHIFT.test(key));
    if (isBrowsers) return;
    if (this.send((arcade) => arcade.keyDown(code || key, key, ctrl, alt, shiftKey)))
      event.preventDefault();
  }

  /** A phone's keyboard reports no keys, and may rewrite a word, so its text is compared. */
  private readField(): void {
    const now = this.field.value;
    let same = 0;
    while (same < now.length && now[same] === this.typed[same]) same++;
    for (let gone = same; gone < this.typed.length; gone++) this.tap("Backspace");
    for (const character of now.slice(same)) this.tap(character === "\n" ? "Enter" : character);
    if (now === "" || !this.isPhones) this.field.value = FILLER;
    this.typed = this.field.value;
    this.followsDeadKey = false;
  }
}
