// The page for an iframe. With its parts written into it, it is also the self-contained file.

import init, { type Arcade, newArcade, run, sourceOf, switchOn } from "../generated/whole";
import WHOLE from "../generated/whole.xz";
import { attempt, dismiss, find, onClick, toggle } from "./dom";
import { entropy, fetchPart, loadModule } from "./module";
import { Player } from "./player/player";
import { currentRoute } from "./route";

function fromBase64(text: string): Response {
  return new Response(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)));
}

function follow(arcade: Arcade): void {
  const route = currentRoute();
  find("elsewhere", HTMLAnchorElement).hash = location.hash;
  find("show-source", HTMLElement).hidden = route.kind !== "program";
  find("source", HTMLElement).textContent = route.kind === "program" ? sourceOf(route.packed) : "";
  if (route.kind === "program") run(arcade, route.packed);
  if (route.kind === "prompt") switchOn(arcade, route.machine);
  if (route.kind === "page") arcade.goTo(route.title, true);
  if (route.kind === "arcade") arcade.play(route.options);
}

async function main(): Promise<void> {
  const carried = document.getElementById("module")?.textContent;
  const program = document.getElementById("program")?.textContent;
  await loadModule(init, carried ? fromBase64(carried) : await fetchPart(WHOLE));
  const player = new Player(newArcade(entropy(), false));
  const start = (): void => {
    dismiss();
    player.start((arcade) => (program ? run(arcade, program) : follow(arcade)));
  };

  const source = find("source", HTMLElement);
  toggle(find("show-source", HTMLElement), Boolean(program), (on) => (source.hidden = !on));
  onClick("again", () => {
    start();
    player.focus();
  });
  addEventListener("hashchange", () => attempt(start));
  // Taking the keys unasked would scroll the page around an iframe.
  if (window === window.top) player.focus();
  start();
}

attempt(main);
