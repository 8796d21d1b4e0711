// Asks for the token, then shows the view that the address names: #view/item?options.

import { session, tools } from "./api.js";
import { catalog } from "./catalog.js";
import { field, fill, h, loading, problem } from "./dom.js";
import { reports } from "./reports.js";
import { series } from "./series.js";
import { status } from "./status.js";

const VIEWS = new Map(Object.entries({ status, tools: catalog, series, reports }));
const main = document.querySelector("main");
const nav = document.querySelector("nav");
const leave = document.querySelector("#leave");

function signIn(reason) {
  session.close();
  nav.hidden = leave.hidden = true;
  document.title = "Sign in · Signalbox";
  const token = h("input", { type: "password", name: "token", autocomplete: "current-password" });
  const onsubmit = (event) => {
    event.preventDefault();
    if (/[^ -~]/.test(token.value.trim())) return signIn("That is not a token: it holds characters outside ASCII.");
    session.open(token.value.trim());
    show();
    main.focus();
  };
  fill(main, h("form.card.sign-in", { onsubmit },
    h("h1", {}, "Sign in"),
    h("p.muted", {}, "Use a token from the api section of the settings, or the one that serve --demo printed. It is kept until this tab closes."),
    reason && problem(reason),
    field("Token", token),
    h("button.primary", {}, "Sign in")));
  token.focus();
}

function show() {
  if (session.token() === null) return signIn();
  const [, asked, item, options] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/);
  const name = VIEWS.has(asked) ? asked : "status";
  nav.hidden = leave.hidden = false;
  for (const link of nav.children) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Signalbox`;
  }
  fill(main, loading(async (signal) => {
    const offered = new Map((await tools(signal)).map((tool) => [tool.name, tool]));
    return VIEWS.get(name)({ offered, item, options: new URLSearchParams(options), signal });
  }));
}

session.onRefused = () => {
  if (session.token() !== null) signIn("The server refused this token.");
};
leave.onclick = () => signIn();
addEventListener("hashchange", show);
show();
