import { Client } from "langsmith";
import { countReviewed } from "../lib/sdk-review.ts";

console.log(JSON.stringify({ count: await countReviewed(new Client(), JSON.parse(process.argv[2] ?? "")) }));
