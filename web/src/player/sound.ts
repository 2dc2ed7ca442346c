// Plays the arcade's mixer, a frame's worth at a time.

import type { Arcade } from "../../generated/whole";
import { recall, remember } from "../preferences";

/** The event by which a gamepad, which has none of its own, says that it is in use. */
export const WAKES_SOUND = "gamepadused";

/** How much is kept queued, so that a late frame leaves no gap. */
const AHEAD_SECONDS = 0.06;
/** Sound cannot be started at this very instant. */
const START_SECONDS = 0.01;

export class Sound {
  private isMuted = recall("muted") === true;
  private context: AudioContext | undefined;
  /** Where the queued sound ends, in samples of the context's clock. */
  private end = 0;

  constructor(sampleRate: number) {
    // A browser allows sound only once the user has done something.
    for (const type of ["keydown", "pointerup", WAKES_SOUND]) {
      const start = (): void => {
        this.context ??= new AudioContext({ sampleRate });
        if (this.context.state !== "running") void this.context.resume();
      };
      addEventListener(type, start, { capture: true });
    }
  }

  get muted(): boolean {
    return this.isMuted;
  }

  set muted(muted: boolean) {
    if (muted !== this.isMuted) remember("muted", muted);
    this.isMuted = muted;
  }

  /** Returns whether there is more to come. */
  feed(arcade: Arcade): boolean {
    const { context } = this;
    const isHeard = !this.muted && context?.state === "running";
    arcade.setHeard(isHeard);
    if (!isHeard || arcade.isSilent()) return false;
    const { currentTime, sampleRate: rate } = context;
    if (this.end < currentTime * rate) this.end = Math.ceil((currentTime + START_SECONDS) * rate);
    const length = Math.floor((currentTime + AHEAD_SECONDS) * rate - this.end);
    if (length > 0) {
      const buffer = new AudioBuffer({ length, sampleRate: rate });
      buffer.getChannelData(0).set(arcade.sound(length));
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(this.end / rate);
      this.end += length;
    }
    return true;
  }
}
