import { describeLive } from "./support/contract.ts";
import { tasksContract } from "./support/tasks-contract.ts";

describeLive("a release's tasks", tasksContract);
