import { describeOnEmulator } from "./support/contract.ts";
import { tasksContract } from "./support/tasks-contract.ts";

describeOnEmulator("a release's tasks", tasksContract);
