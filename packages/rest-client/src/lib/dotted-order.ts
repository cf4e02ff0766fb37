import type { LineageStep } from "@render-lab/langsmith-port";

const SEGMENT = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d{6})Z.*$/;

export function toDottedOrder(lineage: readonly LineageStep[]): string {
  return lineage.map(({ id, startTime }) => startTime.replace(/[-:.]/g, "") + id).join(".");
}

export function fromDottedOrder(dottedOrder: string): LineageStep[] {
  return dottedOrder.split(".").map((segment) => ({
    id: segment.slice(-36),
    startTime: segment.replace(SEGMENT, "$1-$2-$3T$4:$5:$6.$7Z"),
  }));
}
