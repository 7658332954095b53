const JOINT = "],[";

/** The text of which cdtutor/widgets/patches.py made this patch. */
export function patched(base: string, patch: string | undefined): string {
  if (!patch) return base;
  const pieces = base.split(JOINT);
  const runs: (string | [number, number])[] = JSON.parse(patch);
  return runs.flatMap((run) => (typeof run === "string" ? run : pieces.slice(...run))).join(JOINT);
}
