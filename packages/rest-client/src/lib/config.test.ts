import { expect, it } from "vitest";
import { resolveConnection } from "./config.ts";

const resolve = (env) => resolveConnection({}, { LANGSMITH_API_KEY: "lsv2_secret", ...env });

it.each([
  [undefined, "https://api.smith.langchain.com", "https://smith.langchain.com"],
  ["https://eu.api.smith.langchain.com/", "https://eu.api.smith.langchain.com", "https://eu.smith.langchain.com"],
  [
    "https://aws.api.smith.langchain.com/api/v1",
    "https://aws.api.smith.langchain.com",
    "https://aws.smith.langchain.com",
  ],
  ["https://api.example.com/api/v1/", "https://api.example.com", "https://api.example.com"],
  ["http://example.com:1980/smith/api", "http://example.com:1980/smith", "http://example.com:1980/smith"],
])("finds the API and the UI from the endpoint %s", (endpoint, apiUrl, webUrl) => {
  expect(resolve({ LANGSMITH_ENDPOINT: endpoint })).toMatchObject({ apiUrl, webUrl });
});

it.each([
  [{ LANGSMITH_API_KEY: undefined }, "LANGSMITH_API_KEY is not set"],
  [{ LANGSMITH_API_KEY: " " }, "LANGSMITH_API_KEY is not set"],
  [{ LANGSMITH_API_KEY: "lsv2\nsecret" }, "LANGSMITH_API_KEY holds"],
  [{ LANGSMITH_ENDPOINT: "lsv2_secret" }, "LANGSMITH_ENDPOINT must be"],
  [{ LANGSMITH_ENDPOINT: "https://me:secret@example.com" }, "LANGSMITH_ENDPOINT must be"],
  [{ LANGSMITH_WORKSPACE_ID: "secret" }, "LANGSMITH_WORKSPACE_ID must be"],
])("names the variable that is wrong, and not its value (%#)", (env, message) => {
  expect(() => resolve(env)).toThrow(message);
  expect(() => resolve(env)).not.toThrow("secret");
});
