import dagre from "@dagrejs/dagre";
import { type PlanStep, styleOf, usd } from "@warden/presentation";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Link } from "wouter";
import { Status } from "../ui/run-list.tsx";
import { nameOfStep } from "./plan-words.ts";
import "../styles/plan.css";

type Point = { x: number; y: number };
type Shape = [id: string, after: string[]][];

interface Layout {
  width: number;
  height: number;
  centres: Map<string, Point>;
  edges: { from: string; to: string; points: Point[] }[];
}

/** Past this, laying it out holds the page up, and the lines can no longer be followed. */
const MAX_DRAWN = 150;
const STEP = { widest: 230, narrowest: 150, height: 68, gap: 14 };
const ROW_GAP = 48;

/**
 * What waits on what, from the top down. It is a list in the order of the work, in which each step names those before
 * it, so a screen reader loses nothing with the lines.
 */
export function PlanGraph({ steps }: { steps: PlanStep[] }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, []);
  const width = room < 3 * STEP.widest ? STEP.narrowest : STEP.widest;
  // A step that changes its state does not move the others.
  const shape = JSON.stringify(steps.map(({ run, after }) => [run.id, after]));
  const layout = useMemo(() => layOut(JSON.parse(shape), width), [shape, width]);
  const byId = new Map(steps.map(({ run }) => [run.id, run]));
  const size = layout ? { width: layout.width, height: layout.height } : undefined;

  useEffect(() => {
    if (layout && room > 0) frame.current?.scrollTo((layout.width - room) / 2, 0);
  }, [layout, room]);

  return (
    <div className="plan" ref={frame}>
      <div className={layout ? "drawn" : undefined} style={size}>
        {layout && (
          <svg style={size} aria-hidden="true">
            <marker
              id="arrow"
              viewBox="0 0 8 8"
              refX="7"
              refY="4"
              markerWidth="5"
              markerHeight="5"
              orient="auto"
            >
              <path d="M0 0 8 4 0 8z" />
            </marker>
            {layout.edges.map(({ from, to, points }) => (
              <path
                key={`${from} ${to}`}
                className={byId.get(from)?.state === "succeeded" ? "edge" : "edge pending"}
                d={curveThrough(points)}
                markerEnd="url(#arrow)"
              />
            ))}
          </svg>
        )}
        <ol aria-label="Steps, each after those that it waits on">
          {steps.map(({ run, after }) => {
            const centre = layout?.centres.get(run.id);
            const names = after.flatMap((id) => byId.get(id) ?? []).map(nameOfStep);
            return (
              <li
                key={run.id}
                style={
                  centre && {
                    left: centre.x - width / 2,
                    top: centre.y - STEP.height / 2,
                    width,
                    height: STEP.height,
                  }
                }
              >
                <Link href={`/runs/${run.id}`} className={`step ${styleOf(run)}`} title={nameOfStep(run)}>
                  <strong>{nameOfStep(run)}</strong>
                  <span className="spread">
                    {run.waiting_for === "dependency" ? (
                      <span className="pill dim">waiting</span>
                    ) : (
                      <Status run={run} />
                    )}
                    {width === STEP.widest && run.cost_usd !== null && !run.command && (
                      <small>{usd(run.cost_usd)}</small>
                    )}
                  </span>
                  {names.length > 0 && (
                    <span className={layout ? "unseen" : "remark"}>after {names.join(", ")}</span>
                  )}
                </Link>
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}

function layOut(shape: Shape, width: number): Layout | null {
  if (shape.length > MAX_DRAWN || shape.flatMap(([, after]) => after).length > 2 * MAX_DRAWN) return null;
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ nodesep: STEP.gap, ranksep: ROW_GAP, marginx: 4, marginy: 4 });
  for (const [id] of shape) graph.setNode(id, { width, height: STEP.height });
  for (const [id, after] of shape) for (const before of after) graph.setEdge(before, id, {});
  dagre.layout(graph);
  const centres = new Map(shape.map(([id]): [string, Point] => [id, graph.node(id)]));
  /** Of dagre's points, every second one is in a row of steps, and the others are between two rows. */
  function edgeOf(from: string, to: string): Layout["edges"][number] {
    const passed = (graph.edge(from, to).points as Point[])
      .filter((_, index) => index % 2 === 0)
      .slice(1, -1);
    return { from, to, points: [graph.node(from), ...passed, graph.node(to)] };
  }
  const { width: across = 0, height = 0 } = graph.graph();
  return {
    width: across,
    height,
    centres,
    edges: shape.flatMap(([id, after]) => after.map((before) => edgeOf(before, id))),
  };
}

/** It has a point in each row, and bends only between rows, so that it crosses no step. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      if (!last) return `M${x} ${y + STEP.height / 2}`;
      const [top, foot] = [last.y + STEP.height / 2, y - STEP.height / 2];
      return `V${top}C${last.x} ${top + ROW_GAP / 2} ${x} ${top + ROW_GAP / 4} ${x} ${foot - 8}V${foot}`;
    })
    .join("");
}
