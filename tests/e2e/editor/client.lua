-- Edits the open file in Neovim with the language server attached, and prints what it saw as JSON. See lsp.rs.

local PATIENCE = 120000
local buffer = vim.api.nvim_get_current_buf()
local client = vim.lsp.start_client({ cmd = { vim.env.ROCKFALL, "lsp" }, flags = { debounce_text_changes = 0 } })
vim.lsp.buf_attach_client(buffer, client)
vim.wait(PATIENCE, function()
    return vim.lsp.get_client_by_id(client) ~= nil and vim.lsp.get_client_by_id(client).initialized
end)

---@param method string
---@param line integer
---@param character integer
---@param more table?
---@return table
local function ask(method, line, character, more)
    local params = vim.tbl_extend("force", more or {}, {
        textDocument = { uri = vim.uri_from_bufnr(buffer) },
        position = { line = line, character = character },
    })
    return vim.lsp.buf_request_sync(buffer, "textDocument/" .. method, params, PATIENCE)[client].result
end

---@param location table
---@return string
local function place(location)
    local start = location.range.start
    return string.format("%s:%d:%d", location.uri:match("[^/]*$"), start.line, start.character)
end

---@param list table[]
---@param key string
---@return string[]
local function each(list, key)
    return vim.tbl_map(function(item) return item[key] end, list)
end

local seen = {
    definition = place(ask("definition", 1, 36)),
    references = vim.tbl_map(place, ask("references", 1, 36, { context = { includeDeclaration = true } })),
    element = ask("hover", 0, 9).contents.value,
    rule = ask("hover", 1, 22).contents.value,
    completion = each(ask("completion", 1, 15), "label"),
    outline = each(ask("documentSymbol", 0, 0), "name"),
}

local renaming = ask("rename", 1, 36, { newName = "drops" })
vim.lsp.util.apply_workspace_edit(renaming, "utf-16")
local main = vim.fn.bufnr("game.rules")
vim.lsp.buf_attach_client(main, client)
seen.renamed = vim.api.nvim_buf_get_lines(main, 3, 4, true)[1]

vim.lsp.util.apply_text_edits(ask("formatting", 0, 0), buffer, "utf-16")
seen.formatted = vim.api.nvim_buf_get_lines(buffer, 1, 2, true)[1]

-- The rename is saved nowhere, so the misspelling is the only error just if both unsaved texts count.
vim.api.nvim_buf_set_lines(buffer, 1, 2, true, { (seen.formatted:gsub("Space", "Spcae")) })
vim.wait(PATIENCE, function()
    local found = vim.diagnostic.get(buffer)
    return #found == 1 and found[1].message:find("Spcae") ~= nil
end)
local found = vim.diagnostic.get(buffer)[1]
seen.error = string.format("%d:%d %s", found.lnum, found.col, found.message)

vim.api.nvim_buf_set_lines(buffer, 1, 2, true, { seen.formatted })
seen.mended = vim.wait(PATIENCE, function() return #vim.diagnostic.get(buffer) == 0 end)

io.stdout:write(vim.fn.json_encode(seen))
