import { describeLive } from "./support/contract.ts";
import { evaluatorsContract } from "./support/evaluators-contract.ts";

describeLive("online evaluators", evaluatorsContract);
