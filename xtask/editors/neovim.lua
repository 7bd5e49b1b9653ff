-- Edits the first argument, where the variable `level` is declared and then used in `level.z`, which is an error.

local function expect(what, condition)
  assert(vim.wait(20000, condition, 10), "no " .. what .. " in:\n" .. table.concat(vim.fn.getline(1, "$"), "\n"))
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
  return vim.api.nvim_win_get_cursor(0)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

vim.cmd.edit(arg[1])
local line, column = unpack(go_to([[level\.\zsz]]))
expect("diagnostic at the letter", function()
  return #errors() == 1 and errors()[1].lnum == line - 1 and errors()[1].col == column
end)

local params = vim.lsp.util.make_position_params(0, "utf-16")
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", params, 20000))
local labels = vim.tbl_map(function(item) return item.label end, answer.result.items)
assert(vim.list_contains(labels, "y") and not vim.list_contains(labels, "z"), vim.inspect(labels))

vim.api.nvim_buf_set_text(0, line - 1, column, line - 1, column + 1, { "y" })
expect("end of the diagnostic", function() return #errors() == 0 end)

local declaration = go_to("level =")
go_to([[level\.y]])
vim.lsp.buf.definition()
expect("jump to the definition", function() return vim.deep_equal(vim.api.nvim_win_get_cursor(0), declaration) end)

vim.lsp.buf.rename("height")
expect("rename", function()
  return vim.fn.search("level") == 0 and vim.fn.search("height =") > 0 and vim.fn.search([[height\.y]]) > 0
end)
