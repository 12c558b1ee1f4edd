import './shell.css';

import type { ReactNode } from 'react';

import { useEditor } from '../store/editor';
import { NameDialog } from '../widgets/Dialog';
import { ContextMenu } from '../widgets/Menu';
import { Notices } from '../widgets/Notices';
import { Header } from './Header';
import { Panels } from './Panels';

export function App(): ReactNode {
  const path = useEditor((state) => state.view?.path);
  return (
    <div className="app">
      {path !== undefined && (
        <div key={path} className="app">
          <Header />
          <Panels />
        </div>
      )}
      <ContextMenu />
      <NameDialog />
      <Notices />
    </div>
  );
}
