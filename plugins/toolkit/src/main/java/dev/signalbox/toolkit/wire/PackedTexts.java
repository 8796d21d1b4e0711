package dev.signalbox.toolkit.wire;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** Many short texts, joined in blocks: a string apiece would take four times the room. */
final class PackedTexts extends AbstractList<String> implements RandomAccess {
  private static final int BLOCK = 1024;

  private final List<String> blocks = new ArrayList<>();
  private final List<int[]> bounds = new ArrayList<>();
  private final List<String> loose = new ArrayList<>();

  @Override
  public boolean add(String text) {
    loose.add(text);
    if (loose.size() == BLOCK) {
      int[] starts = new int[BLOCK + 1];
      for (int i = 0; i < BLOCK; i++) {
        starts[i + 1] = starts[i] + loose.get(i).length();
      }
      blocks.add(String.join("", loose));
      bounds.add(starts);
      loose.clear();
    }
    return true;
  }

  @Override
  public String get(int index) {
    int block = Objects.checkIndex(index, size()) / BLOCK;
    int at = index % BLOCK;
    if (block == blocks.size()) {
      return loose.get(at);
    }
    int[] starts = bounds.get(block);
    return blocks.get(block).substring(starts[at], starts[at + 1]);
  }

  @Override
  public int size() {
    return blocks.size() * BLOCK + loose.size();
  }
}
