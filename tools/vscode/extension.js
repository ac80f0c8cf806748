const vscode = require('vscode')
const { LanguageClient } = require('vscode-languageclient/node')

const PREVIEW = 'tspec-preview'
let client

function activate (context) {
  const previews = new Map()
  const changed = new vscode.EventEmitter()

  // The server's one command gives text, which is shown in a read-only tab.
  async function executeCommand (command, args, next) {
    const text = await next(command, args)
    if (typeof text !== 'string') return
    const uri = vscode.Uri.from({ scheme: PREVIEW, path: args.slice(1).join(' ').trim(), query: args[0] })
    previews.set(uri.toString(), text)
    changed.fire(uri)
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true })
  }

  async function choosePreview () {
    const source = vscode.window.activeTextEditor?.document.uri.toString()
    const targets = client.initializeResult?.capabilities.experimental.tspecTargets ?? []
    const target = await vscode.window.showQuickPick(['conversations', ...targets])
    if (source && target) await vscode.commands.executeCommand('tspec.preview', source, target)
  }

  const command = vscode.workspace.getConfiguration('tspec').get('serverPath')
  const exports = vscode.workspace.createFileSystemWatcher('**/*.{tspec,ts,json,yml,yaml,md,zip,docx}')
  client = new LanguageClient('tspec', 'tspec', { command }, {
    documentSelector: ['file', 'untitled'].map(scheme => ({ scheme, language: 'tspec' })),
    synchronize: { fileEvents: exports },
    middleware: { executeCommand }
  })
  context.subscriptions.push(
    changed,
    exports,
    vscode.commands.registerCommand('tspec.choosePreview', choosePreview),
    vscode.workspace.registerTextDocumentContentProvider(PREVIEW, {
      onDidChange: changed.event,
      provideTextDocumentContent: uri => previews.get(uri.toString())
    })
  )
  return client.start()
}

module.exports = { activate, deactivate: () => client?.stop() }
