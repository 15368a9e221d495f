-- Starts the server with the manual's lines, renames what the cursor is on, and saves all files.
dofile(vim.env.SETUP)
vim.cmd("edit hall.slice.xml")
assert(vim.wait(60000, function()
  local client = vim.lsp.buf_get_clients(0)[1]
  return client and client.initialized
end), "the server has not started")

local function codes()
  return table.concat(vim.tbl_map(function(found) return found.code end, vim.diagnostic.get(0)))
end

vim.fn.search("@Portcullis")
vim.cmd("normal! lx")
assert(vim.wait(60000, function() return codes() == "LW0301" end), "the slip was not told")
local slip = vim.diagnostic.get(0)[1]
assert(vim.fn.getline(slip.lnum + 1):sub(slip.col + 1, slip.end_col) == "@ortcullis")

local function ask(method, params)
  local answer = assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))[1]
  return assert(answer.result, vim.inspect(answer))
end

vim.lsp.util.apply_workspace_edit(ask("codeAction", vim.lsp.util.make_range_params())[1].edit, "utf-16")
assert(vim.wait(60000, function() return codes() == "" end), "the fix has not mended it")

vim.fn.search("HallDoor")
local params = vim.lsp.util.make_position_params()
params.newName = "Entrée nord"
vim.lsp.util.apply_workspace_edit(ask("rename", params), "utf-16")
vim.cmd("wall")
