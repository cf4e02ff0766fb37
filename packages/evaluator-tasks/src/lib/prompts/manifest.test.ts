import { load } from "@langchain/core/load";
import fc from "fast-check";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { buildManifest, outlineManifest } from "./manifest.ts";
import { judgeSchema } from "./response-schema.ts";
import { renderTemplate } from "./template.ts";

const model = { provider: "openai", name: "gpt-4o-mini" };
const build = (more, name = "tone") =>
  buildManifest({ model, messages: [{ role: "human", content: "{output}" }], ...more }, name);
const schemaOf = async (more) => outlineManifest(await build(more)).schema;

/** What LangChain renders, after checking that our own rendering agrees. */
async function rendered(messages, values, templateFormat) {
  const manifest = await build({ messages, templateFormat });
  const prompt = await load(JSON.stringify(manifest.kwargs.first));
  const theirs = (await prompt.formatMessages(values)).map((message) => [message.type, message.content]);
  const ours = outlineManifest(manifest).messages.map(async ({ role, template }) => [
    role,
    await renderTemplate(template, new Map(Object.entries(values))),
  ]);
  expect(await Promise.all(ours)).toEqual(theirs);
  return theirs;
}

describe("@langchain/core", () => {
  it("loads the prompt with its schema and renders every role", async () => {
    const messages = [
      { role: "system", content: 'Answer like {"verdict": {"ok": true}} or {}.' },
      { role: "user", content: "Q: {input}\nA: {{ output }}" },
      { role: "assistant", content: "} {" },
    ];
    expect(await rendered(messages, { input: "a {b} <c> & $&", output: '"{{d}}"' })).toEqual([
      ["system", 'Answer like {"verdict": {"ok": true}} or {}.'],
      ["human", 'Q: a {b} <c> & $&\nA: "{{d}}"'],
      ["ai", "} {"],
    ]);
    const prompt = await load(JSON.stringify((await build({ messages })).kwargs.first));
    expect([prompt.inputVariables, prompt.schema.required]).toEqual([
      ["input", "output"],
      ["comment", "tone"],
    ]);
  });

  it.each([
    ["f-string", "{{name}} is {name}: {{{name}}}", "{name} is <x>: {<x>}"],
    ["mustache", '{name} is {{name}}: {"a": 1}{{#list}} {{.}}{{/list}}', '{name} is <x>: {"a": 1} 1 2'],
  ])("renders an explicit %s template", async (format, content, expected) => {
    const values = { name: "<x>", list: [1, 2] };
    expect(await rendered([{ role: "human", content }], values, format)).toEqual([["human", expected]]);
  });

  it("renders any JSON sample beside a variable as it was written", async () => {
    const sample = fc.json({ maxDepth: 3 }).filter((text) => !/\{\{|\{[A-Za-z_]\w*\}/.test(text));
    const holds = async (json, output) => {
      const messages = [{ role: "human", content: `${json} {output}${json}` }];
      expect(await rendered(messages, { output })).toEqual([["human", `${json} ${output}${json}`]]);
    };
    await fc.assert(fc.asyncProperty(sample, fc.string(), holds), { seed: 4, numRuns: 100 });
  });
});

it.each([
  ['{{"a": 1}} {output}', undefined, "Set templateFormat"],
  ['{"a": 1} {output}', "f-string", "a single brace"],
  ["{{#open}}", "mustache", "not valid mustache"],
  ["{output}", "mustache", "no variable"],
])("refuses the message %s as %s", async (content, templateFormat, message) => {
  await expect(build({ messages: [{ role: "human", content }], templateFormat })).rejects.toThrow(message);
});

describe("the response schema", () => {
  it("puts the reasoning first as comment, and the score under the evaluator's name", async () => {
    const reasoning = v.pipe(v.string(), v.description("Why."));
    const schema = await schemaOf({ schema: await judgeSchema(v.object({ score: v.boolean(), reasoning })) });
    expect(Object.entries(schema.properties)).toEqual([
      ["comment", { type: "string", description: "Why." }],
      ["tone", { type: "boolean" }],
    ]);
    expect(schema).not.toHaveProperty("$schema");
  });

  it("keeps the names of further scores", async () => {
    const properties = { safe: { type: "boolean" }, score: { type: "number" } };
    expect((await schemaOf({ schema: { properties }, feedbackKey: "k" })).required).toEqual(["comment", "safe", "k"]);
  });

  it.each([
    [{ schema: { type: "boolean" } }, "judgeSchema"],
    [{ schema: { properties: { reasoning: { type: "string" } } } }, "no property for the score"],
    [{ schema: { properties: { reason: { type: "string" }, comment: {}, score: {} } } }, "several properties"],
    [{ schema: { properties: { a: {}, b: {} } }, feedbackKey: "c" }, "several scores"],
    [{ schema: { properties: { tone: {}, score: {} } } }, "cannot be a feedback key"],
    [{ feedbackKey: "comment" }, "cannot be a feedback key"],
    [{ feedbackKey: "7" }, "cannot be a feedback key"],
    [{ feedbackKey: "two words", model: { provider: "anthropic", name: "m" } }, "Anthropic takes keys"],
  ])("refuses %j", async (more, message) => {
    await expect(build(more)).rejects.toThrow(message);
  });
});

it.each([
  [model, "ChatOpenAI", { openai_api_key: { lc: 1, type: "secret", id: ["OPENAI_API_KEY"] } }],
  [
    { provider: "anthropic", name: "m", secret: "TEAM_KEY", temperature: 0, maxTokens: 9 },
    "ChatAnthropic",
    { temperature: 0, max_tokens: 9, anthropic_api_key: { lc: 1, type: "secret", id: ["TEAM_KEY"] } },
  ],
])("refers to the key of %j as a secret", async (given, className, kwargs) => {
  expect((await build({ model: given })).kwargs.last).toEqual({
    lc: 1,
    type: "constructor",
    id: ["langchain", "chat_models", given.provider, className],
    kwargs: { model: given.name, ...kwargs },
  });
});
