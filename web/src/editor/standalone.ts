// Writes the embed page's parts, and a program, into one HTML file.

import type { Work } from "../../generated/whole";
import WHOLE from "../../generated/whole.xz";
import { make } from "../dom";
import { fetchPart } from "../module";

export async function standalone(work: Work, isAlone: boolean): Promise<string> {
  const text = async (name: string): Promise<string> => (await fetchPart(name)).text();
  const page = new DOMParser().parseFromString(await text("embed.html"), "text/html");
  const sheets = [...page.querySelectorAll("link[rel=stylesheet]")];
  const [css, script, licences, module] = await Promise.all([
    Promise.all(sheets.map((sheet) => text(sheet.getAttribute("href") ?? ""))),
    text("embed.js"),
    text("licences.txt"),
    fetchPart(WHOLE).then(toBase64),
  ]);
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  const set = (id: string, change: (element: Element) => void): void =>
    page.querySelectorAll(`#${id}`).forEach(change);

  for (const outside of page.querySelectorAll("link, script, #elsewhere")) outside.remove();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}' 'wasm-unsafe-eval'; style-src 'nonce-${nonce}'; img-src data:; base-uri 'none'`;
  set("policy", (meta) => meta.setAttribute("content", policy));
  set("source", (source) => {
    source.textContent = work.text;
    source.removeAttribute("hidden");
  });
  const notices = [make("summary", {}, "Licences"), make("pre", { tabindex: "0" }, licences)];
  set("licences", (link) => link.replaceWith(make("details", {}, ...notices)));
  page.title = work.name;

  // None of these can hold a closing tag: the data is base64, and esbuild escapes any in a script.
  const parts = [
    `<style nonce="${nonce}">${css.join("")}</style>`,
    `<script id="program" type="text/plain">${work.pack(isAlone)}</script>`,
    `<script id="module" type="text/plain">${module}</script>`,
    `<script nonce="${nonce}">${script}</script>`,
  ];
  const whole = page.documentElement.outerHTML;
  const end = whole.lastIndexOf("</body>");
  return `<!doctype html>\n${whole.slice(0, end)}${parts.join("\n")}${whole.slice(end)}`;
}

async function toBase64(file: Response): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
