import { Maximize2, Minimize2, TriangleAlert } from 'lucide-react';
import { Component, type ReactNode, useEffect, useState } from 'react';
import { type TabNode, type TabRenderProps, TabsetMaximizeButton, Workspace } from 'react-resizable-panels';

import { Button } from '../widgets/Button';
import { Empty } from '../widgets/Empty';
import { dock, keepFocus } from './dock';
import { storedLayout, storeLayout } from './layout';
import { panels } from './panels';

/** Keeps a fault in one panel from taking the others with it. */
class Guard extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error === null) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: null })}>Try again</Button>;
    return (
      <Empty icon={TriangleAlert} title="This panel has failed" action={retry}>
        Your edits are safe. {this.state.error.message}
      </Empty>
    );
  }
}

function renderTab(tab: TabNode, props: TabRenderProps): ReactNode {
  const Badge = panels.find((panel) => panel.title === tab.id)?.Badge;
  return (
    <div {...props}>
      {tab.id}
      {Badge && <Badge />}
    </div>
  );
}

function renderContent(tab: TabNode): ReactNode {
  const Content = panels.find((panel) => panel.title === tab.id)?.Content;
  return (
    <section className="panel" aria-label={tab.id} tabIndex={-1}>
      <Guard>{Content && <Content />}</Guard>
    </section>
  );
}

function renderToolbar(): ReactNode {
  return (
    <TabsetMaximizeButton
      className="button icon"
      title={({ isMaximized }) => (isMaximized ? 'Restore' : 'Maximize')}
    >
      {({ isMaximized }) => (isMaximized ? <Minimize2 /> : <Maximize2 />)}
    </TabsetMaximizeButton>
  );
}

export function Panels(): ReactNode {
  const [layout] = useState(storedLayout);
  useEffect(() => keepFocus(), []);
  return (
    <main className="panels">
      <Workspace
        workspaceRef={dock}
        defaultModel={layout}
        onModelChanged={storeLayout}
        renderTab={renderTab}
        renderTabContent={renderContent}
        renderTabsetToolbar={renderToolbar}
        hiddenTabBehavior="unmount"
        lazyTabContent
        tabsetMinWidth="160px"
        tabsetMinHeight="60px"
      />
    </main>
  );
}
