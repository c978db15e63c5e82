/** The feed has the actor beside an event's `data`, and a run's own events have it inside. */
export function withActor<Event extends { data: object }>(
  event: Event,
  actor: string,
): Event & { data: { actor: string } } {
  return { ...event, data: { ...event.data, actor } };
}
