-- Lists of the sizes of sets, largest first.
local sizes = {}

---@param list integer[]
---@param size integer
function sizes.add(list, size)
  table.insert(list, size)
  table.sort(list, function(a, b)
    return a > b
  end)
end

--- Such as "3, 2 and 2".
---@param list integer[]
---@return string
local function words(list)
  return (string.gsub(table.concat(list, ", "), ", (%d+)$", " and %1"))
end

--- Such as "sets of 3 and 2".
---@param list integer[]
---@return string
function sizes.describe(list)
  return #list == 0 and "no sets" or (#list == 1 and "a set of " or "sets of ") .. words(list)
end

--- Takes a set out of the list, or refuses.
---@param list integer[]
---@param size integer
---@param owner string
function sizes.take(list, size, owner)
  for index, held in ipairs(list) do
    if held == size then
      return table.remove(list, index)
    end
  end
  run.refuse(string.format("%s has no set of %d to use", owner, size), "`status` shows the sets that are left")
end

---@param list integer[]
---@return integer
function sizes.total(list)
  local total = 0
  for _, size in pairs(list) do
    total = total + size
  end
  return total
end

return sizes
