import type { Whoami } from "@warden/protocol";
import {
  Activity,
  CalendarClock,
  ChartColumn,
  FolderGit2,
  History,
  Inbox,
  LayoutList,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { InboxPage } from "../inbox/inbox-page.tsx";
import { FleetView } from "../views/fleet.tsx";
import { HealthView } from "../views/health.tsx";
import { HistoryView } from "../views/history.tsx";
import { ProjectsView } from "../views/projects.tsx";
import { SchedulesView } from "../views/schedules.tsx";
import { SpendView } from "../views/spend.tsx";

interface MainView {
  path: string;
  label: string;
  Icon: LucideIcon;
  View(): ReactNode;
  isPublic?: true;
  /** Its shortcut. The views that have none are numbered. */
  key?: string;
}

const VIEWS: MainView[] = [
  { path: "/", label: "Inbox", Icon: Inbox, View: InboxPage, key: "i" },
  { path: "/fleet", label: "Fleet", Icon: LayoutList, View: FleetView, isPublic: true },
  { path: "/history", label: "History", Icon: History, View: HistoryView, isPublic: true },
  { path: "/projects", label: "Projects", Icon: FolderGit2, View: ProjectsView },
  { path: "/schedules", label: "Schedules", Icon: CalendarClock, View: SchedulesView },
  { path: "/spend", label: "Spend", Icon: ChartColumn, View: SpendView, isPublic: true },
  { path: "/health", label: "Health", Icon: Activity, View: HealthView },
];

export function viewsFor({ kind }: Whoami): MainView[] {
  return VIEWS.filter(({ isPublic }) => isPublic || kind !== "visitor");
}
