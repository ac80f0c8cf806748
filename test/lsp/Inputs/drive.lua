-- Drives the server from Neovim's own client. The buffer is printed at the end.
vim.filetype.add({ extension = { tspec = "tspec" } })
vim.lsp.config("tspec", { cmd = { "tspec-lsp" }, filetypes = { "tspec" }, root_markers = { ".git" } })
vim.lsp.enable("tspec")
vim.cmd.edit(arg[1])

local function await(condition)
  assert(vim.wait(60000, condition, 10), "timed out")
end
local function say(...)
  io.write(table.concat({ ... }, " "), "\n")
end
local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

await(function() return #errors() > 0 end)
say("diagnostic", errors()[1].lnum + 1, errors()[1].message)

vim.api.nvim_win_set_cursor(0, { 3, 16 })
local here = vim.lsp.util.make_position_params(0, "utf-16")
local client = vim.lsp.get_clients()[1]
for _, item in ipairs(client:request_sync("textDocument/completion", here, 60000).result) do
  if item.detail == "intent" then
    say("completion", item.label)
    item.textEdit.range["end"].character = 18
    vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
  end
end
await(function() return #errors() == 0 end)

vim.lsp.buf.definition()
await(function() return vim.fn.line(".") ~= 3 end)
say("definition", vim.fn.line("."), vim.fn.expand("<cword>"))

vim.lsp.buf.rename("Buy")
await(function() return vim.fn.getline(3):find("Buy") ~= nil end)
say(table.concat(vim.fn.getline(1, "$"), "\n"))
client:stop()
