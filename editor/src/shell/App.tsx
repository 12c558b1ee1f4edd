import './shell.css';

import type { ReactNode } from 'react';

import { Playback } from '../play/Playback';
import { useEditor } from '../store/editor';
import { Questions } from '../widgets/Dialog';
import { ContextMenu } from '../widgets/Menu';
import { Notices } from '../widgets/Notices';
import { Alerts, Disconnected } from './Alerts';
import { Header } from './Header';
import { Panels } from './Panels';
import { Start } from './Start';

export function App(): ReactNode {
  const path = useEditor((state) => state.view?.path);
  const folder = useEditor((state) => state.project?.folder);
  return (
    <div className="app">
      {path !== undefined && (
        <div key={path} className="app">
          <Header />
          <Panels />
          <Playback path={path} />
          <Alerts />
        </div>
      )}
      {path === undefined && folder !== undefined && <Start folder={folder} />}
      <Disconnected />
      <ContextMenu />
      <Questions />
      <Notices />
    </div>
  );
}
