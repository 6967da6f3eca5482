// The game's shared page, in frames that play it and its puzzles. A frame keeps that page's styles apart from the study's.

import { html, textButton } from "../../report/web/dom.js";

/**
 * @param {string} page
 * @param {string} name what the page is to show
 */
function framed(page, name) {
  const frame = html("iframe", { class: "playing", name, title: "A board to play on", srcdoc: page });
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow) frame.style.height = `${Number(data.height)}px`;
  });
  return frame;
}

/**
 * The board is made when it comes into sight, since a comparison may have dozens.
 * @param {string} page
 * @param {string} title
 * @param {Element} place
 */
export function playView(page, title, place) {
  const download = textButton("Download as a page to send", () => {
    const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    html("a", { href, download: `${title}.html` }).click();
  });
  const room = html("div", { class: "playing" });
  const watch = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) room.replaceWith(framed(page, "play"));
  });
  place.append(room, download);
  watch.observe(room);
}

/**
 * @param {string} page
 * @param {number} index
 * @param {Element} place it follows the puzzle's diagram
 */
export function challengeView(page, index, place) {
  const open = () => {
    place.previousElementSibling?.remove();
    place.replaceChildren(framed(page, `challenge-${index}`));
  };
  place.append(textButton("Try it on the board", open));
}
