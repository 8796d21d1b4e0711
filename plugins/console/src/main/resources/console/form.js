// Turns an input schema into controls. The server checks the values, so its errors are the ones shown.

import { h, select } from "./dom.js";

let lastId = 0;

/** The controls of an object's properties, and a function that reads those that are filled in. */
export function controls(schema, suggestions = {}, enforce = true) {
  const parts = Object.entries(schema.properties ?? {}).map(([name, property]) => ({
    name,
    ...control(name, property, enforce && (schema.required ?? []).includes(name), suggestions[name]),
  }));
  const value = () =>
    Object.fromEntries(parts.map((part) => [part.name, part.value()]).filter(([, given]) => given !== undefined));
  return { elements: parts.map((part) => part.element), value };
}

function control(name, schema, required, suggestions) {
  const id = `argument-${++lastId}`;
  const title = [h("code", {}, name), required && h("span.required", { ariaHidden: "true" }, "required")];
  const hint = h("small.muted", { id: `${id}-hint` }, help(schema));
  if (isGroup(schema)) {
    const inner = controls(schema, {}, required);
    return {
      element: h("fieldset.wide", {}, h("legend", {}, title), hint, h("div.fields", {}, inner.elements)),
      value: () => (Object.keys(inner.value()).length ? inner.value() : undefined),
    };
  }
  const input = Object.assign(inputFor(schema), { id, name, required });
  input.setAttribute("aria-describedby", hint.id);
  const list = suggestions && h("datalist", { id: `${id}-list` }, suggestions.map((value) => h("option", { value })));
  if (list) input.setAttribute("list", list.id);
  const wide = schema.type === "array" || name === "query";
  return {
    element: h(wide ? "div.field.wide" : "div.field", {}, h("label", { htmlFor: id }, title), input, list, hint),
    value: () => (input.value === "" ? undefined : typed(schema, input.value)),
  };
}

const isGroup = (schema) => Object.keys(schema.properties ?? {}).length > 0;

const isLines = (schema) => schema.type === "array" && !["object", "array"].includes(schema.items?.type);

function inputFor(schema) {
  const fallback = typeof schema.default === "object" ? "" : String(schema.default ?? "");
  const choices = schema.type === "boolean" ? ["true", "false"] : schema.enum;
  if (choices) return select([["", fallback ? `default (${fallback})` : "–"], ...choices]);
  if (schema.type === "array" || schema.type === "object") return h("textarea", { rows: 2, spellcheck: false });
  return h("input", { placeholder: fallback, spellcheck: false, autocapitalize: "off", autocomplete: "off" });
}

function help(schema) {
  const form = isLines(schema) ? "One a line" : ["array", "object"].includes(schema.type) && !isGroup(schema) && "As JSON";
  const most = schema.maximum !== undefined && `At most ${schema.maximum}`;
  return [schema.description?.replace(/\.$/, ""), form, most].filter(Boolean).map((part) => `${part}.`).join(" ");
}

/** Numbers and JSON go as typed: the server reads them, and a long id loses no digit on the way. */
function typed(schema, text) {
  if (isLines(schema)) return text.split("\n").map((line) => line.trim()).filter(Boolean);
  return schema.type === "boolean" ? text === "true" : text;
}
