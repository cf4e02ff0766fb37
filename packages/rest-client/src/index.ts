export { type ClientOptions, resolveConnection } from "./lib/config.ts";
export { fromDottedOrder, toDottedOrder } from "./lib/dotted-order.ts";
export { withOlderServer } from "./lib/older-server.ts";
export {
  datasetReply,
  ifValid,
  objectReply,
  orElse,
  pageReply,
  projectReply,
  projectUrl,
  type Reply,
  readableItems,
  timeReply,
  uuidReply,
} from "./lib/replies.ts";
export { createRestHalf, type RestHalf } from "./lib/rest-half.ts";
export { createTransport, type Transport, type WireRequest } from "./lib/transport.ts";
