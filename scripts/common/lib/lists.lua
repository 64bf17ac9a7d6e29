-- Small things that Lua's own library lacks.
local lists = {}

--- A table's keys, in order.
---@param of table
---@return any[]
function lists.keys(of)
  local keys = {}
  for key in pairs(of) do
    table.insert(keys, key)
  end
  return keys
end

--- What `describe` says of each item, joined with commas.
---@generic T
---@param items T[]
---@param describe fun(item: T): string
---@return string
function lists.join(items, describe)
  local words = {}
  for index, item in ipairs(items) do
    words[index] = describe(item)
  end
  return table.concat(words, ", ")
end

return lists
