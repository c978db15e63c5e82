import type { RunSpec } from "@warden/protocol";

/** An earlier run that is still open keeps its name, and must not block this firing. So the new one gets its `number`. */
export function withFreeNames(specs: RunSpec[], taken: string[], number: number): RunSpec[] {
  const held = new Set(taken);
  const renamed = new Map(
    specs.flatMap(({ name }) => (name !== undefined && held.has(name) ? [[name, `${name}-${number}`]] : [])),
  );
  return specs.map((spec) => ({
    ...spec,
    name: spec.name && (renamed.get(spec.name) ?? spec.name),
    // A run by itself may come after the earlier one whose name it has.
    after:
      spec.after && specs.length > 1
        ? [spec.after].flat().map((each) => renamed.get(each) ?? each)
        : spec.after,
  }));
}
